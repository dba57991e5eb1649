import { aRequest } from '../testing';
import { fingerprintIntent, verifyIntent } from './intent';

describe('verifyIntent', () => {
  const key = { id: 'k1', secret: 'a'.repeat(32) };
  const request = aRequest();
  const claimed = fingerprintIntent(key, 'tenant-1', request);

  it("accepts the producer's fingerprint", () => {
    expect(() => verifyIntent(claimed, key, 'tenant-1', request)).not.toThrow();
  });

  it.each([
    ['key_id', undefined, 'tenant-1'],
    ['digest', key, 'tenant-2'],
    ['digest', { ...key, secret: 'b'.repeat(32) }, 'tenant-1'],
  ])('names the %s that is wrong', async (field, known, tenantId) => {
    const verdict = Promise.resolve().then(() => verifyIntent(claimed, known, tenantId, request));

    await expect(verdict).rejects.toMatchObject({
      code: 'intent_fingerprint_invalid',
      details: [{ path: `intent_fingerprint.${field}` }],
    });
  });
});
