import { plainText } from './hidden-characters';

describe('hidden characters', () => {
  it.each([
    ['photo\u202egpj.exe', 'photo⟨U+202E⟩gpj.exe'],
    ['se\u200bcret\u0000', 'se⟨U+200B⟩cret⟨U+0000⟩'],
    ['hi\u{e0069}\u{e0067}\u{e006e}\u{e006f}\u{e0072}', 'hi⟨U+E0069 U+E0067 U+E006E +2⟩'],
  ])('are named in %j', (text, shown) => {
    expect(plainText(text)).toBe(shown);
  });

  it.each([
    'a\tb\r\nc',
    '👨\u200d👩\u200d👧 ❤\ufe0f',
    'می\u200cخواهم',
    '\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}',
  ])('are not found in %j', (text) => {
    expect(plainText(text)).toBe(text);
  });
});
