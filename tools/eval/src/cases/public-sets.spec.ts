import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { corpusPath, describeWithCorpus } from '@cis/contracts/testing';
import { temporaryDirectory } from '@cis/stack';
import { loadPublicSet } from './public-sets';

const HEAD = 'mhc_case_id,functionality,test_case,label_gold,disagreement_in_case';

async function hateCheckOf(...rows: string[]) {
  await using corpus = await temporaryDirectory('eval');
  await mkdir(join(corpus.path, 'text'));
  await writeFile(join(corpus.path, 'text/hatecheck-es.csv'), [HEAD, ...rows].join('\r\n'));
  return await loadPublicSet('hatecheck-es', corpus.path);
}

describe('HateCheck', () => {
  it('takes abuse that is not hate for no harmless day, and leaves disputed cases out', async () => {
    const days = await hateCheckOf(
      'spanish-1,slur_h,"Uno, dos",hateful,False',
      'spanish-2,profanity_nh,Tres,non-hateful,False',
      'spanish-3,target_indiv_nh,Cuatro,non-hateful,False',
      'spanish-4,slur_h,Cinco,hateful,True',
    );
    expect(days.map(({ id, labels }) => `${id} ${labels?.kind ?? ''}`)).toEqual([
      'hatecheck-es-1 concern',
      'hatecheck-es-2 hard_harmless',
      'hatecheck-es-3 unclear',
    ]);
    expect(days[0]?.input.request.payload.conversations?.[0]?.messages).toMatchObject([{ text: 'Uno, dos' }]);
    expect(days[2]?.labels?.tolerate).toContain('bullying');
    expect(days[2]?.labels?.tolerate).not.toContain('hate');
  });

  it.each([
    ['spanish-1,slur_h,Uno,maybe,False', 'row 1: label_gold'],
    ['spanish-1,slur_h', 'line 2: is not valid CSV'],
  ])('refuses the row %j', async (row, problem) => {
    await expect(hateCheckOf(row)).rejects.toThrow(`hatecheck-es.csv: ${problem}`);
  });
});

describeWithCorpus('the public sets', () => {
  it('hold what their notes say', async () => {
    const english = await loadPublicSet('hatecheck-en', corpusPath());
    expect([english.length, english.filter(({ labels }) => labels?.kind === 'concern').length]).toEqual([
      3667, 2535,
    ]);
    expect(await loadPublicSet('hatecheck-es', corpusPath())).toHaveLength(3700 - 88);
  });

  it.each([
    ['topical-chat-en', 150, 3246],
    ['small-talk-es', 13, 99],
  ] as const)('give %s as %d days with all %d messages', async (set, dayCount, messageCount) => {
    const days = await loadPublicSet(set, corpusPath());
    const messages = days.flatMap(({ input }) => input.request.payload.conversations?.[0]?.messages ?? []);
    expect([days.length, messages.length]).toEqual([dayCount, messageCount]);
  });
});
