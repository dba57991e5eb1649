import { readCommit } from './commit-log';

const hex = (...parts: string[]) => Buffer.from(parts.join(''), 'hex');

/** Group `g`, topic `t`, partition 2. */
const KEY = hex('0001', '000167', '000174', '00000002');
const METADATA = 'a'.repeat(200);

const value = (version: string, metadataLength: string) =>
  hex(version, '0000000000000007', 'ffffffff', metadataLength, '61'.repeat(200), '0000010000000000');

describe("Kafka's commit log", () => {
  it.each([
    ['0003', '00c8'],
    ['0004', 'c901'],
  ])('is read in version %s', (version, metadataLength) => {
    const commit = readCommit({ key: KEY, value: value(version, metadataLength) });
    expect(commit).toEqual({ topic: 't', partition: 2, offset: 7, metadata: METADATA, atMs: 2 ** 40 });
  });

  it('is not guessed at in an unknown version', () => {
    expect(() => readCommit({ key: KEY, value: value('0005', 'c901') })).toThrow('version 5');
  });

  it('has no commit in the record of a group, or in a deletion', () => {
    expect(readCommit({ key: hex('0002', '000167'), value: hex('0003') })).toBeUndefined();
    expect(readCommit({ key: KEY, value: null })).toBeUndefined();
  });
});
