import { definitionOf, isErrorCode, type Violation } from '@cis/contracts/core';

export interface Fault {
  code: string;
  details?: Violation[];
}

/** Every error on the page is worded here: what happened, what to try, and each thing that is wrong. */
export interface Wording {
  happened: string;
  advice?: string;
  faults: string[];
}

type Words = [happened: string, advice?: string];

const AGAIN = 'Run it again in a moment.';
const NEEDS_OPERATOR = 'Whoever runs Prompt Lab has to correct its settings.';

/** The catalogue speaks to operators. These are the codes that need other words, or advice, on this page. */
const WORDS: Partial<Record<string, Words | ((qualifier: string | undefined) => Words)>> = {
  no_answer: [
    'Prompt Lab does not answer.',
    'Check your connection, and that it is running. Nothing that you typed is lost.',
  ],
  http_refused: (status) => [
    `A server in front of Prompt Lab refused the call, with status ${status ?? ''}.`,
  ],
  unauthorized: ['Prompt Lab does not know this token.', 'Copy it again, whole.'],
  token_malformed: ['A token is plain ASCII. This one is blank, or another character was copied with it.'],
  not_found: ['It is not there any more, or it belongs to another tenant.'],
  tenant_forbidden: ['Your token is for another tenant than the one that is named.'],
  request_too_large: [
    'It is larger than this Prompt Lab takes, which is 32 MiB unless it was set otherwise.',
    'Send fewer chats, or export them without media.',
  ],
  invalid_json: ['It is not valid JSON.'],
  invalid_flow_run: ['Not everything in it is as the contract asks.'],
  invalid_request: ['This needs correcting.'],
  prompt_lab_input_invalid: ['This needs correcting.'],
  prompt_lab_export_refused: ['The export cannot be read with these choices.'],
  prompt_lab_run_stopped: ['Somebody stopped it before the model answered.'],
  prompt_lab_labels_changed: ['Somebody saved other labels for this day in the meantime.'],
  provider_400: (status = '400') => [
    `The provider rejected the request, with status ${status}.`,
    'Check that the model has this name, gives structured output, and takes this temperature and output limit.',
  ],
  provider_404: [
    'The provider has no such model, or none that gives structured output and retains no data.',
    'Check the model’s name, or try another model.',
  ],
  provider_401: ['The provider does not accept Prompt Lab’s API key.', NEEDS_OPERATOR],
  provider_402: ['The provider’s account has no credit left.', 'Add credit, and run it again.'],
  provider_403: ['The API key may not use this model.', 'Try another model.'],
  provider_not_configured: [
    'Prompt Lab has no provider for this model.',
    'Set OPENROUTER_API_KEY where it runs, or run builtin/screen.',
  ],
  provider_429: ['The provider is getting too many calls.', AGAIN],
  provider_5xx: (status = '5xx') => [`The provider failed, with status ${status}.`, AGAIN],
  provider_timeout: ['The model did not answer in time.', 'Run it again, or try a faster model.'],
  provider_unreachable: ['The provider could not be reached.', AGAIN],
  provider_response_invalid: ['The provider’s response was empty, or could not be read.', AGAIN],
  provider_content_refused: ['The provider or the model refused to read these chats.', 'Try another model.'],
  provider_context_exceeded: [
    'The day is longer than this model can read.',
    'Try a model with a longer context, or a lower output limit.',
  ],
  model_output_invalid: [
    'The model did not answer with a report in JSON, even when it was asked again.',
    'Check that the prompt still asks for one JSON object, or try a model that gives structured output.',
  ],
  model_output_truncated: [
    'The answer was cut off at the output limit, twice.',
    'Raise “Most output tokens”, or ask for a shorter report.',
  ],
  document_unsupported: (format) => [`CIS does not read this format${format ? ` (${format})` : ''}.`],
  document_too_large: ['The document is too large, or too deeply nested, to be read safely.'],
  media_url_missing: ['The message came without its file.'],
  media_download_rejected: (status = '') => [
    `The file’s server refused the download, with status ${status}.`,
  ],
  media_address_forbidden: [
    'The file is at a private address, which the workers may not fetch from.',
    'Allow it in MEDIA_ALLOWED_PRIVATE_HOSTS.',
  ],
};

const FIELD_NAMES: Partial<Record<string, string>> = {
  $: 'It',
  name: 'The name',
  prompt_text: 'The prompt',
  model: 'The model',
  temperature: 'The temperature',
  max_output_tokens: '“Most output tokens”',
  repeats: 'Repeats',
  version_ids: 'Your choice',
  snapshot_ids: 'Your choice',
  timezone: 'The time zone',
};

/** Names a place as the page does. What remains of a path into an envelope is a key of the reader's own JSON. */
export function placeInWords(path: string): string {
  const concern = /^labels\.expect\.(\d+)/.exec(path)?.[1];
  if (concern) return `Concern ${Number(concern) + 1}`;
  if (path.startsWith('labels')) return 'The labels';
  const [prefix, chat, message] =
    /^(?:payload\.)?conversations\[(\d+)\](?:\.messages\[(\d+)\])?/.exec(path) ?? [];
  if (!prefix) return FIELD_NAMES[path] ?? `“${path}”`;
  const place = `Chat ${Number(chat) + 1}${message ? `, message ${Number(message) + 1}` : ''}`;
  const key = path.slice(prefix.length + 1);
  return key ? `${place}: “${key}”` : place;
}

export const violationInWords = ({ path, rule }: Violation) => `${placeInWords(path)} ${rule}`;

export function wordingOf({ code: wireCode, details = [] }: Fault): Wording {
  const [code = '', qualifier] = wireCode.split(':');
  const own = WORDS[code];
  // The catalogue's sentences about the colon explain the code, and say nothing to this reader.
  const catalogued = isErrorCode(code)
    ? definitionOf(code)
        .meaning.split(/(?<=\.) /)
        .filter((sentence) => !sentence.includes('the colon'))
        .join(' ')
        .replaceAll('`', '')
    : 'Something went wrong that this page does not know.';
  const [happened, advice] = (typeof own === 'function' ? own(qualifier) : own) ?? [catalogued];
  // The places at which a model's answer broke its schema are nothing that a person typed.
  return { happened, advice, faults: code.startsWith('model_') ? [] : details.map(violationInWords) };
}
