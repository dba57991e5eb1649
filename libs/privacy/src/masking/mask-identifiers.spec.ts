import * as fc from 'fast-check';
import { maskIdentifiers } from './mask-identifiers';

const PHONES = Object.entries({
  Argentina: [
    '+54 9 11 5555-1234',
    '1155551234',
    '11 5555 1234',
    '(011) 15-5555-1234',
    '4555-1234',
    '11 55 55 12 34',
    '11.5555.1234',
    '0351 155-123456',
  ],
  Uruguay: ['099 123 456', '099123456', '099.123.456', '99 123 456', '+598 99 123 456', '2901 2345'],
  Mexico: ['55 1234 5678', '55 12 34 56 78', '+52 1 (55) 1234-5678', '55-12-34-56-78'],
  Andes: ['+56 9 8765 4321', '9 8765 4321', '300 123 4567', '3001234567', '987 654 321', '0412-555.12.34'],
  Spain: [
    '612 34 56 78',
    '612345678',
    '612.345.678',
    '91 123 45 67',
    '(+34) 612 345 678',
    '0034 612345678',
    '612.12.11.22',
  ],
  Brazil: ['(11) 98765-4321', '(11)98765-4321', '11 9 8765-4321', '98765-4321', '+55 (21) 9.8765-4321'],
  US: ['(415) 555-0134', '415.555.0134', '1-800-555-0199', '555-0134', '+1 415 555 0100'],
  anywhere: [
    '+54\u00a09\u00a011\u00a05555\u20111234',
    '11 - 5555 - 1234',
    '１１５５５５１２３４',
    '6️⃣1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣8',
    '6 1 2 3 4 5 6 7 8',
    '𝟔𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖',
    '٦١٢٣٤٥٦٧٨',
  ],
}).flatMap(([place, numbers]) => numbers.map((number) => [number, place] as const));

describe('maskIdentifiers', () => {
  it.each(PHONES)('masks %s, as typed in %s', (number) => {
    expect(maskIdentifiers(number)).toBe('[PHONE]');
    expect(maskIdentifiers(`anotá ${number}, dale`)).toBe('anotá [PHONE], dale');
  });

  it.each([
    ['mi cel 612/345/678', 'mi cel [PHONE]'],
    ['cel 612,345,678', 'cel [PHONE]'],
    ['cel 11\n5555\n1234', 'cel [PHONE]'],
    ['tel 654-321 987-654', 'tel [PHONE]'],
    ['ana@s.uba.ar', '[EMAIL]'],
    ['llamame el 12/06/2026', 'llamame el 12/06/2026'],
    ['https://wa.me/5491155551234?text=hola', 'https://wa.me/[PHONE]?text=hola'],
    ['api.whatsapp.com/send?phone=%2B54%209%2011%205555%201234', 'api.whatsapp.com/send?phone=%2B[PHONE]'],
    ['@5491155551234 vení', '@[PHONE] vení'],
    ['Chat con +54 9 11 5555-1234.txt', 'Chat con [PHONE].txt'],
    ['contacto_1155551234.vcf', 'contacto_[PHONE].vcf'],
    ['cel1155551234', 'cel[PHONE]'],
    ['Sofi (1155551234)', 'Sofi ([PHONE])'],
    ['\u202a+54 9 11 5555-1234\u202c', '\u202a[PHONE]\u202c'],
    ['1155551234 18:30', '[PHONE] 18:30'],
    ['18:30 1155551234', '18:30 [PHONE]'],
    ['1155551234 15/06/2026', '[PHONE] 15/06/2026'],
    ['1155551234 500 pesos', '[PHONE] 500 pesos'],
    ['tengo 13 1155551234', 'tengo 13 [PHONE]'],
    ['1155551234 1166661234', '[PHONE] [PHONE]'],
    ['11 5555 1234 / 11 6666 1234', '[PHONE] / [PHONE]'],
    ['mi número es 4000-5000', 'mi número es [PHONE]'],
    ['meu zap: 6123 4000', 'meu zap: [PHONE]'],
    ['tel 29 01 23 45', 'tel [PHONE]'],
    ['4111 1111 1111 1111', '[NUMBER]'],
    ['5491155551234@c.us', '[PHONE]'],
    ['5491155551234:12@s.whatsapp.net', '[PHONE]'],
    ['false_5491155551234@c.us_3EB0', '[PHONE]_3EB0'],
    ['5491155551234-1600000000@g.us', '[WHATSAPP_ID]'],
    ['123456789012345@lid', '[WHATSAPP_ID]'],
    ['es sofi.pérez+x@colegio.edu.ar.', 'es [EMAIL].'],
    ['SOFI@GMAIL.COM', '[EMAIL]'],
    ['?to=sofi%40example.com', '?to=[EMAIL]'],
    ['sofi13 @ gmail.com', '[EMAIL]'],
    ['sofi13@hotmail', '[EMAIL]'],
    ['sofi13 arroba gmail punto com', '[EMAIL]'],
  ])('reads %s as %s', (text, masked) => {
    expect(maskIdentifiers(text)).toBe(masked);
  });

  it.each([
    'de 18:30 a 19:45',
    '18:30-19:45 20:00-21:15',
    '18.30 - 19.45',
    '15/06/2026 18:30',
    '15-06-2026',
    '15.06.26 18.30',
    'llamame el 15/06/2026 a las 18:30',
    '2026-06-15T18:05:00.123-03:00',
    'el curso 2025-2026',
    '1939-1945',
    '1492 1810 1816',
    '$1.500.000',
    '$ 12 500 000',
    'R$ 1.234.567,89',
    '1,234,567.89',
    'sale 15.750.300',
    'sale 1500000',
    'entre 1500-2000',
    '12345678 pesos',
    'hice 23456789 puntos',
    '+1.250.300 de oro',
    'ganamos 102-98',
    '6-4 3-6 7-5 6-2',
    '25-21 18-25 25-23',
    'ejercicios 11 12 13 14 15',
    '1 2 3 4 5 6 7 8 9 10',
    'me saqué 7 8 9 10 8 7 9 8',
    'pi es 3.14159265',
    '-34.603722, -58.381592',
    'el código es 482913',
    'IMG-20260615-WA0001.jpg',
    'VID_20260615_180500.mp4',
    'WhatsApp Image 2026-06-15 at 18.05.00.jpeg',
    'hola amig@s.Vamos tod@s',
    'seguí a @sofi.perez',
    'nos vemos@5.30',
    'jaja \ud83d',
  ])('leaves %j alone', (text) => {
    expect(maskIdentifiers(text)).toBe(text);
  });

  it('masks any international number, however it is grouped', async () => {
    const group = fc.tuple(fc.constantFrom('', ' ', '-', '\u00a0'), fc.stringMatching(/^\d{3,4}$/));
    const property = fc.property(
      fc.integer({ min: 30, max: 599 }),
      fc.array(group, { minLength: 2, maxLength: 3 }),
      (country, groups) => {
        expect(maskIdentifiers(`soy +${country}${groups.flat().join('')} ok`)).toBe('soy [PHONE] ok');
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 500 });
  });

  // A pattern that backtracks would not finish a million characters within the test's time limit.
  it.each(['1', '1 ', '1.', '1:', '1-', '(', '+', 'a', 'a.', 'a@', '@a.', '1@', 'a arroba '])(
    'gets through a million characters of %j',
    (piece) => {
      const text = `${piece.repeat(1_000_000 / piece.length)} x@ y 1155551234`;
      expect(maskIdentifiers(text).slice(-9)).toBe('y [PHONE]');
    },
  );
});
