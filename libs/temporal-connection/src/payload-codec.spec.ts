import { Keyring } from '@cis/canonicalization';
import { payloadBytes } from '@cis/contracts/core';
import { settingsFrom } from '@cis/runtime';
import { defaultPayloadConverter, type Payload } from '@temporalio/common';
import { temporal } from '@temporalio/proto';
import { connectionOptions } from './connection';
import { EncryptionCodec, PayloadKeyMissingError } from './payload-codec';
import { TemporalSettings } from './temporal.settings';

const codec = (keys: string) => new EncryptionCodec(Keyring.parse(keys));
const plain = (value: unknown) => [defaultPayloadConverter.toPayload(value)];
const valuesOf = (payloads: Payload[]) =>
  payloads.map((payload) => defaultPayloadConverter.fromPayload(payload));
const VALUE = { text: 'nos vemos en la plaza' };

describe('the payload codec', () => {
  it('hides a value, differently each time', async () => {
    const [first, second] = await codec('a:one').encode([...plain(VALUE), ...plain(VALUE)]);

    expect(Buffer.from(first?.data ?? []).toString()).not.toContain('plaza');
    expect(first?.data).not.toEqual(second?.data);
  });

  it('reads what an older key wrote, and what was never encrypted', async () => {
    const payloads = [...(await codec('a:one').encode(plain(VALUE))), ...plain('clear')];
    expect(valuesOf(await codec('b:two,a:one').decode(payloads))).toEqual([VALUE, 'clear']);
  });

  it('reads the stored format', async () => {
    const metadata = {
      encoding: Buffer.from('binary/wardian-aes-256-gcm.v1'),
      'encryption-key-id': Buffer.from('a'),
    };
    const data = Buffer.from(
      'BwcHBwcHBwcHBwcHVd5JrW5hWkrhiUxSQuoAcZEG62bs3lQIjgmbRPPZdtFqiX1/USIrdkajpLjc9Exu',
      'base64',
    );
    expect(valuesOf(await codec('a:one').decode([{ metadata, data }]))).toEqual(['hola']);
  });

  it('refuses a retired key, a wrong secret and a changed byte', async () => {
    const encoded = await codec('a:one').encode(plain(VALUE));
    const changed = encoded.map((payload) => ({
      ...payload,
      data: payload.data?.with(20, (payload.data[20] ?? 0) ^ 1),
    }));

    await expect(codec('b:two').decode(encoded)).rejects.toThrow(PayloadKeyMissingError);
    await expect(codec('a:other').decode(encoded)).rejects.toThrow('authenticate');
    await expect(codec('a:one').decode(changed)).rejects.toThrow('authenticate');
  });

  it.each([0, 1000, 1_900_000])(
    'keeps a value of %i characters within what the budgets count',
    async (length) => {
      const value = 'ñ'.repeat(length / 2);
      const payloads = await codec(`${'k'.repeat(64)}:one`).encode(plain(value));
      expect(temporal.api.common.v1.Payloads.encode({ payloads }).finish().length).toBeLessThanOrEqual(
        payloadBytes(value),
      );
    },
  );
});

describe('the connection', () => {
  it('uses TLS with an API key, unless told not to', () => {
    const tls = (environment: Record<string, string>) =>
      connectionOptions(settingsFrom(TemporalSettings, environment)).tls !== false;
    expect([
      tls({}),
      tls({ TEMPORAL_API_KEY: 'k' }),
      tls({ TEMPORAL_API_KEY: 'k', TEMPORAL_TLS: 'false' }),
    ]).toEqual([false, true, false]);
  });

  it('refuses a short payload secret', () => {
    expect(() => settingsFrom(TemporalSettings, { TEMPORAL_PAYLOAD_KEYS: 'a:short' })).toThrow(
      'TEMPORAL_PAYLOAD_KEYS',
    );
  });
});
