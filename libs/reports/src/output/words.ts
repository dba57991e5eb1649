const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' });

const ABBREVIATION = /\b(?:Av|Avda|Dra?|Sra?|Mrs?|Ms)\. $/;

/** Each sentence keeps the space after it. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let previous = '';
  for (const { segment } of SENTENCES.segment(text)) {
    const start = ABBREVIATION.test(previous) ? sentences.pop() : undefined;
    sentences.push((start ?? '') + segment);
    previous = segment;
  }
  return sentences;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Gives the text in lower case and without accents. */
export const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Gives a pattern for any of these whole words in a folded text. `*` allows any ending, and `_` is a space. */
export function anyWord(...lists: string[]): string {
  const words = lists.join(' ').replaceAll(' ', '|').replaceAll('_', ' ').replaceAll('*', '[a-z]{0,12}');
  return `(?<![a-z])(?:${words})(?![a-z])`;
}
