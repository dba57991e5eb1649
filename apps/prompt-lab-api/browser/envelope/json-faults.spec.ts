import { locateFaults } from './json-faults';

function shown(text: string, path?: string) {
  const faults = locateFaults(text, path ? [{ path, rule: 'must be right' }] : []);
  return faults.map(({ line, start, end, message }) => [line, text.slice(start, end), message]);
}

describe('locateFaults', () => {
  it.each([
    ['{\n"a": 1,\n}', 2, ',', 'no comma before a closing bracket'],
    ['{"a": [1,\n]}', 1, ',', 'no comma before a closing bracket'],
    ["{\n'a': 1}", 2, "'a'", 'double quotes'],
    ['{\n“a”: 1}', 2, '“a”', 'double quotes'],
    ['{\n\n"a": True}', 3, 'True', 'writes true, not True'],
    ['{"a": None}', 1, 'None', 'writes null, not None'],
    ['{\n"a": [1, 2\n', 2, '2', 'cut off'],
    ['{\n"a": "hel', 2, 'l', 'cut off'],
    ['{\n"a": 1,', 2, ',', 'cut off'],
    ['{"a": 1\n"b": 2}', 2, '"b"', 'comma is missing'],
    ['{\n// why\n"a": 1}', 2, '// why', 'no comments'],
    ['{"a": 1}\n{"a": 2}', 2, '{', 'More text follows'],
    ['{"a": "one\ntwo"}', 1, '"one', 'no closing quote'],
    ['hello', 1, 'hello', 'This is not JSON'],
    [' \n', 1, '', 'nothing here'],
  ])('finds the fault in %j', (text, line, stretch, cause) => {
    expect(shown(text)).toEqual([[line, stretch, expect.stringContaining(cause)]]);
  });

  it("traces the server's objection to its value, or to the object that lacks it", () => {
    const payload = { payload: { conversations: [{ messages: [{}, { timestamp: 'now' }] }] } };
    const text = `\uFEFF${JSON.stringify({ tenant_id: 7, payload }, null, 1)}`;
    expect(shown(text, 'tenant_id')).toEqual([[2, '7', '“tenant_id” must be right.']]);
    expect(shown(text, 'payload.conversations[0].messages[1].timestamp')).toEqual([
      [10, '"now"', 'Chat 1, message 2: “timestamp” must be right.'],
    ]);
    expect(shown(text, 'payload.conversations[0].messages[1].id')).toEqual([
      [9, '{', 'Chat 1, message 2: “id” must be right.'],
    ]);
  });
});
