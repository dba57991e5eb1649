import { ADMISSION_ERRORS } from './admission';
import { ARTIFACT_ERRORS } from './artifact';
import { CLIENT_ERRORS } from './client';
import type { ErrorDefinition } from './definition';
import { DOCUMENT_ERRORS } from './document';
import { HTTP_ERRORS } from './http';
import { MEDIA_ERRORS } from './media';
import { MODEL_ERRORS } from './model';
import { REPORT_NOTICES } from './notice';
import { PROMPT_LAB_ERRORS } from './prompt-lab';
import { REPORT_ERRORS } from './report';
import { RUN_ERRORS } from './run';
import { SPLIT_ERRORS } from './split';

export const ERROR_AREAS = {
  Admission: ADMISSION_ERRORS,
  Artifacts: ARTIFACT_ERRORS,
  'Runs and delivery': RUN_ERRORS,
  Models: MODEL_ERRORS,
  Reports: REPORT_ERRORS,
  'Notices about a completed report': REPORT_NOTICES,
  'Split reports': SPLIT_ERRORS,
  Media: MEDIA_ERRORS,
  'Documents and links': DOCUMENT_ERRORS,
  HTTP: HTTP_ERRORS,
  'Prompt Lab': PROMPT_LAB_ERRORS,
  'The client package': CLIENT_ERRORS,
} satisfies Record<string, Record<string, ErrorDefinition>>;

type Area = keyof typeof ERROR_AREAS;
export type ErrorCode = { [Name in Area]: keyof (typeof ERROR_AREAS)[Name] }[Area];

const DEFINITIONS = new Map(
  Object.values(ERROR_AREAS).flatMap((area): [string, ErrorDefinition][] => Object.entries(area)),
);

export function isErrorCode(text: string): text is ErrorCode {
  return DEFINITIONS.has(text);
}

/** Takes a code as it travels, `code` or `code:qualifier`. One from a newer release reads as an internal error. */
export function definitionOf(wireCode: string): ErrorDefinition {
  const [code = ''] = wireCode.split(':', 1);
  return DEFINITIONS.get(code) ?? RUN_ERRORS.internal_error;
}
