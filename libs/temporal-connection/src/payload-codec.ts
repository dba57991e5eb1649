import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import type { Keyring } from '@cis/canonicalization';
import type { Payload, PayloadCodec } from '@temporalio/common';
import { temporal } from '@temporalio/proto';

const ENCODING = 'binary/wardian-aes-256-gcm.v1';
const KEY_ID_FIELD = 'encryption-key-id';
const ALGORITHM = 'aes-256-gcm';
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];

const PayloadMessage = temporal.api.common.v1.Payload;
const metadataText = (payload: Payload, name: string) =>
  Buffer.from(payload.metadata?.[name] ?? []).toString();

/** Returns undefined for a payload that is not encrypted. */
export function encryptionKeyIdOf(payload: Payload): string | undefined {
  return metadataText(payload, 'encoding') === ENCODING ? metadataText(payload, KEY_ID_FIELD) : undefined;
}

export class PayloadKeyMissingError extends Error {
  override readonly name = 'PayloadKeyMissingError';
}

/**
 * Keeps chats unreadable in Temporal's history, which no cancellation can erase. The data is
 * nonce, ciphertext and tag. A payload that is not encrypted passes, so older histories stay readable.
 */
export class EncryptionCodec implements PayloadCodec {
  readonly #derivedKeys = new Map<string, KeyObject>();

  constructor(private readonly keyring: Keyring) {}

  encode(payloads: Payload[]): Promise<Payload[]> {
    return Promise.resolve().then(() => payloads.map((payload) => this.encrypt(payload)));
  }

  decode(payloads: Payload[]): Promise<Payload[]> {
    return Promise.resolve().then(() =>
      payloads.map((payload) =>
        metadataText(payload, 'encoding') === ENCODING ? this.decrypt(payload) : payload,
      ),
    );
  }

  private encrypt(payload: Payload): Payload {
    const keyId = this.keyring.signingKey.id;
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(ALGORITHM, this.keyNamed(keyId), nonce);
    const ciphertext = cipher.update(PayloadMessage.encode(payload).finish());
    return {
      metadata: { encoding: Buffer.from(ENCODING), [KEY_ID_FIELD]: Buffer.from(keyId) },
      data: Buffer.concat([nonce, ciphertext, cipher.final(), cipher.getAuthTag()]),
    };
  }

  private decrypt(payload: Payload): Payload {
    const data = payload.data ?? new Uint8Array();
    const key = this.keyNamed(metadataText(payload, KEY_ID_FIELD));
    const decipher = createDecipheriv(ALGORITHM, key, data.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(data.subarray(-TAG_BYTES));
    return PayloadMessage.decode(
      Buffer.concat([decipher.update(data.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]),
    );
  }

  private keyNamed(keyId: string): KeyObject {
    const known = this.#derivedKeys.get(keyId);
    if (known) return known;
    const secret = this.keyring.find(keyId)?.secret;
    if (secret === undefined)
      throw new PayloadKeyMissingError('A payload names a key that is not in TEMPORAL_PAYLOAD_KEYS');
    const key = createSecretKey(Buffer.from(hkdfSync('sha256', secret, '', ENCODING, KEY_BYTES)));
    this.#derivedKeys.set(keyId, key);
    return key;
  }
}
