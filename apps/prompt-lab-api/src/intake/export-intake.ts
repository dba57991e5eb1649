import { hash } from 'node:crypto';
import { canonicalSha256 } from '@cis/canonicalization';
import { checked, CONTRACT_VERSIONS } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { ExportForm, type ExportSurvey } from '@cis/prompt-lab-contract';
import { ExportError, importExports, type ImportOptions } from '@cis/whatsapp-export';
import { Injectable } from '@nestjs/common';
import type { Form } from './bodies';
import { EnvelopeIntake, type Submission } from './envelope-intake';

const DEFAULT_TENANT = 'whatsapp-export';
/** An export is read on the thread that serves every call, so the limits are lower than those of the command line. */
const LIMITS = { textBytes: 16 * 2 ** 20, attachmentBytes: 64 * 2 ** 20, mediaBytes: 256 * 2 ** 20 };

const fieldsOf = ({ fields }: Form) => checked(ExportForm, fields, 'prompt_lab_input_invalid');

function optionsOf({ child = '', timezone, day, date_order, language }: ExportForm): ImportOptions {
  return { child, timezone, day, dateOrder: date_order, language, limits: LIMITS };
}

/** Reads what WhatsApp's "Export chat" gives, as `cis import` does. */
@Injectable()
export class ExportIntake {
  constructor(private readonly envelopes: EnvelopeIntake) {}

  /** Finds the names and days to choose from, then tries the choices that were made. */
  async survey(form: Form): Promise<ExportSurvey> {
    const options = optionsOf(fieldsOf(form));
    const survey: ExportSurvey = { names: [], days: [], notes: [] };
    try {
      // No speaker's name holds a colon and a space, so every one of them is read as a contact.
      const { request } = await importExports(form.files, {
        ...options,
        child: ': :',
        childSilent: true,
        day: undefined,
      });
      const messages = (request.payload.conversations ?? []).flatMap((chat) => chat.messages);
      const byName = Map.groupBy(
        messages.flatMap(({ sender }) => sender.name ?? []),
        String,
      );
      survey.names = [...byName]
        .sort(([, left], [, right]) => right.length - left.length)
        .map(([name]) => name);
      survey.days = [...new Set(messages.map(({ timestamp }) => timestamp.slice(0, 10)))].sort();
      if (options.child !== '') survey.notes = (await importExports(form.files, options)).notes;
      return survey;
    } catch (error) {
      if (!(error instanceof ExportError)) throw error;
      return {
        ...survey,
        refusal: { code: error.code, message: error.message, choices: [...error.choices] },
      };
    }
  }

  async admit(form: Form, tenant: string | undefined, signal: AbortSignal): Promise<Submission> {
    const fields = fieldsOf(form);
    const { request, attachments } = await importExports(form.files, optionsOf(fields)).catch(
      (error: unknown) => {
        // The message names files and people, so only the survey gives it.
        throw error instanceof ExportError
          ? new CisError('prompt_lab_export_refused', { qualifier: error.code })
          : error;
      },
    );
    const envelope = {
      contract_version: CONTRACT_VERSIONS[0].run,
      tenant_id: fields.tenant_id ?? tenant ?? DEFAULT_TENANT,
      request_id: 'whatsapp-export',
      payload: request,
    };
    const submission = await this.envelopes.admit(JSON.parse(JSON.stringify(envelope)), tenant, signal);
    if (attachments.length === 0) return submission;
    const digest = canonicalSha256(form.files.map(({ content }) => hash('sha256', content)).sort());
    return { ...submission, attachments: { files: attachments, digest } };
  }
}
