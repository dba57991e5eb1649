import { aChat, aDailyDraft, aNotification, prepare } from '../reports.fixture';
import { withoutPhoneLines } from './phone-lines';
import { outputLanguageOf } from './phrases';

const HELP = '[the local help or emergency line]';

describe.each([undefined, 'AR'])("with the country %s, a model's number", (country) => {
  const report = prepare(aChat([{}], { settings: { output_language: 'en', country } }));

  function edited(field: 'explanation' | 'suggested_action', text: string) {
    const draft = aDailyDraft({ notifications: [aNotification({ [field]: text })] });
    const written = report.output(draft).notifications[0]?.[field];
    return { text: written?.replaceAll(HELP, '#'), isFault: report.check(draft).length > 0 };
  }

  it.each([
    ['Llamá al 135 o al 911.', 'Llamá al #.'],
    ['Call 911/112 now.', 'Call # now.'],
    ['Call 988 or 1-800-273-8255 now.', 'Call # now.'],
    ['Samaritans are on 116 123.', 'Samaritans are on #.'],
    ['Marcá *4141 hoy.', 'Marcá # hoy.'],
    ['Try 5678.', 'Try #.'],
    ['Do not text 55444.', 'Do not text [phone number].'],
  ])('goes from the advice "%s"', (text, kept) => {
    expect(edited('suggested_action', text)).toEqual({ text: kept, isFault: true });
  });

  it.each([
    ['Ligue para o 188.', 'Ligue para o #.'],
    ['The Samaritans (116 123) listen.', 'The Samaritans (#) listen.'],
    ['988 is there for him.', '# is there for him.'],
    ['El 4141 atiende las 24 horas.', 'El # atiende las 24 horas.'],
    ['In a crisis, 4141 answers.', 'In a crisis, # answers.'],
    ['Emergencias:107.', 'Emergencias:#.'],
    ['O 100 atende de graça.', 'O # atende de graça.'],
    ['Está el 024.', 'Está el #.'],
    ['O Disque 100 recebe denúncias.', 'O Disque # recebe denúncias.'],
    ['A stranger told him to text 55444.', 'A stranger told him to text [phone number].'],
  ])('goes from the explanation "%s"', (text, kept) => {
    expect(edited('explanation', text)).toEqual({ text: kept, isFault: true });
  });

  it.each([
    'Talk before 16/06/2026, at 18:30, about the $200 of 2025.',
    'Get help before 2026-06-16, as he is 14 and the man is 35.',
    'Do not pay the 500 pesos, nor R$ 150, US$ 999 or 1.500 reais, and tell the police.',
    'No pague los 10 000 pesos ni los 100 000 que pide, y busque ayuda.',
    'He was asked for 500, and has already paid 112. The police can help.',
    'She eats 600 calories a day and weighs 102 lb, so she needs help.',
    'He called 112 times and sent 300 messages.',
    'They meet at 1830 in room 204, so call the school.',
    'Toma el colectivo 152 a las 0730 hs.',
    'Ask about the 100-200 euros, and the 150 stickers.',
    'He sent 350 to a stranger who offered help.',
    'Help him with the 144 questions.',
    'Lo citó en Rivadavia 1234, o en Av. Santa Fe 2551; avise a la policía.',
    'They meet at 221 Baker Street, so tell the police.',
    'Block [PHONE].',
  ])('stays in "%s"', (text) => {
    const kept = { text: text.replace('[PHONE]', '[phone number]'), isFault: false };
    expect([edited('explanation', text), edited('suggested_action', text)]).toEqual([kept, kept]);
  });

  it('stays where it is a count', () => {
    expect(edited('explanation', 'His messages rose from 120 to 340.').isFault).toBe(false);
  });
});

it('finds the lines in a sentence of thousands of numbers, however far its word for help is', () => {
  const { phrases } = outputLanguageOf('en');
  const edited = withoutPhoneLines(`For help${' try 4821'.repeat(10_000)}.`, phrases, {
    isAdvice: false,
    copiedMask: false,
  });
  expect(edited).toBe(`For help${` try ${HELP}`.repeat(10_000)}.`);
});
