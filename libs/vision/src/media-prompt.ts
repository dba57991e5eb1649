import groundRules from './prompts/ground-rules.prompt.md';

/** The rules for every model that looks at media, then its own task. The language is a tag that admission has checked. */
export function mediaPrompt(task: string, outputLanguage: string): string {
  return `${groundRules.replace('{{output_language}}', () => outputLanguage)}\n${task}`;
}

/** Strict structured output wants every property required, and no others. */
export function strictObject(properties: Record<string, object>): Record<string, unknown> {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

/** Providers treat a length in a schema as a hint, so each is set well above what the prompt asks for. */
export const SEEN_PROPERTIES = {
  summary: { type: 'string', minLength: 1, maxLength: 3000 },
  visible_text: { type: 'string', maxLength: 12_000 },
  safety_notes: { type: 'array', maxItems: 20, items: { type: 'string', maxLength: 1000 } },
};
