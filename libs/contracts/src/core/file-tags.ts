/** So much is read of the titles, comments and other tags of one item. A song's lyrics fit. */
export const MAX_TAG_CHARACTERS = 4000;
const MAX_NAME_CHARACTERS = 200;

/**
 * Makes a line of each tag that holds a text, and says the same text once. It stops just past the limit, so that
 * whoever joins the lines can see that there was more.
 */
export function boundedTags(tags: Iterable<readonly [name: string, value: unknown]>): string[] {
  const lines = new Map<string, string>();
  let characters = 0;
  for (const [name, value] of tags) {
    const text = typeof value === 'string' ? value.replace(/[\s\p{Cc}]{1,4096}/gu, ' ').trim() : '';
    if (!text || lines.has(text)) continue;
    const line = `${name.slice(0, MAX_NAME_CHARACTERS)}: ${text.slice(0, MAX_TAG_CHARACTERS)}`;
    lines.set(text, line);
    if ((characters += line.length) > MAX_TAG_CHARACTERS) break;
  }
  return [...lines.values()];
}
