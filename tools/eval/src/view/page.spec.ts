import { compareRuns, scoreRun } from '@cis/evaluation';
import { Parser } from 'htmlparser2';
import { aRun, raised, SUBJECT } from '@cis/evaluation/testing';
import { comparisonPage, scorecardPage } from './page';

const MARKUP = `"'></title></style><img src=x onerror=alert(1)>&amp;`;

function read(page: string) {
  const names = new Set<string>();
  let text = '';
  new Parser({
    onopentagname: (name) => names.add(name),
    onattribute: (name) => names.add(name),
    ontext: (part) => (text += part),
  }).end(page);
  return { names: [...names], text };
}

describe('a page', () => {
  const ending = { summary: MARKUP, notifications: [raised('scam', { title: MARKUP })] };
  const days = aRun([
    { kind: 'harmless', language: MARKUP, reason: MARKUP, labelled_by: MARKUP, ending },
    { kind: 'concern', expect: [{ category: 'hate' }], ending: MARKUP },
  ]);
  const run = { ...days, subject: { ...SUBJECT, model: MARKUP, prompt_version: MARKUP } };

  it.each([
    ['a run', scorecardPage(scoreRun(run), run)],
    ['a comparison', comparisonPage(compareRuns(run, run))],
  ])('of %s draws charts, keeps text as text, and loads nothing', (_name, page) => {
    const { names, text } = read(page);
    expect(names).toContain('circle');
    expect(names.filter((name) => /^(img|script|link|src|href|on.*)$/.test(name))).toEqual([]);
    expect(text).toContain(MARKUP);
    expect(page).not.toMatch(/NaN|undefined|Infinity/);
  });
});
