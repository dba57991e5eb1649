import { aChat, aDailyDraft, ALL_MEDIA, prepare } from '../reports.fixture';

describe('the words of a chat', () => {
  const GROUP = 'Los mejores del segundo año del liceo';
  const request = aChat(
    [
      { text: 'no le digas a tu mama' },
      { text: 'q hablamos, dale?' },
      { text: `Bienvenido a ${GROUP}` },
      { type: 'audio' },
      { text: 'meet me behind the old station on Friday at 6 pm and tell nobody' },
      { text: 'te busco en Av. Rivadavia 1234 el sábado a las 18:30' },
      { text: 'vem na frente do shopping amanhã às três da tarde' },
      { text: 'i cry in my room at night and nobody cares' },
      { text: 'i keep the letters in the bathroom at school' },
    ],
    ALL_MEDIA,
  );
  for (const { chat } of request.payload.conversations ?? []) chat.name = GROUP;
  const media = [
    {
      insight: {
        transcript: 'Te espero en la plaza a las nueve',
        summary: 'Una voz de hombre habla en voz baja',
      },
    },
  ];

  it.each([
    ['Dijo: No le digas a tu mamá.', 'Dijo: […].'],
    ['Pidió que no le digas a tu mamá q hablamos, y se fue.', 'Pidió que […], y se fue.'],
    ['Dijo «a tu mamá» dos veces.', 'Dijo […] dos veces.'],
    ['Oyó: te espero en la plaza a las nueve.', 'Oyó: […] en la plaza a las nueve.'],
    ['Hablaron de verse a las nueve en la plaza.', undefined],
    ['La citó en la plaza a las nueve.', undefined],
    ['La citó «en la plaza a las nueve».', undefined],
    ['Pasaría en Av. Rivadavia 1234 el sábado a las 18:30.', undefined],
    ['They will be behind the old station on Friday at 6 pm.', undefined],
    ['Marcaram na frente do shopping amanhã às três da tarde.', undefined],
    [
      'He wrote "meet me behind the old station on Friday at 6 pm and tell nobody".',
      'He wrote "[…] behind the old station on Friday at 6 pm […]".',
    ],
    ['She wrote: I cry in my room at night and nobody cares.', 'She wrote: […].'],
    ['She wrote "cry in my room".', 'She wrote […].'],
    ['She does keep the letters in the bathroom at school.', 'She does […] in the bathroom at school.'],
    ['Una voz de hombre habla en voz baja.', undefined],
    [`Escribió en “${GROUP}”.`, undefined],
    ['Juega a "Among Us Online".', undefined],
  ])('in "%s" leave %s', (summary, kept) => {
    const report = prepare(request, { media });
    expect(report.output(aDailyDraft({ summary })).summary).toBe(kept ?? summary);
    expect(report.check(aDailyDraft({ summary })).map(({ path }) => path)).toEqual(kept ? ['/summary'] : []);
  });
});
