import { AsyncLocalStorage } from 'node:async_hooks';
import { promisify } from 'node:util';
import { gunzip, gzip, zstdCompress, zstdDecompress } from 'node:zlib';
import { CompressionCodecs, CompressionTypes } from 'kafkajs';
import * as lz4 from 'lz4js';
import * as snappy from 'snappyjs';
import { isFailure } from '../client/failures';
import { encodeRecord, KafkaJSPartialMessageError, recordCountOf } from '../client/kafkajs-internals';

export const COMPRESSIONS = ['gzip', 'snappy', 'lz4', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

/** @deprecated Any producer can set this header. Read `KafkaRecord.unread`. */
export const OVERSIZED_BATCH_HEADER = 'x-cis-oversized-batch';

/** Once a response has inflated to this, its other batches wait for the next fetch. */
const RESPONSE_BUDGET_BYTES = 8 * 1024 * 1024;
const LZ4_MAX_RATIO = 255;
/** The header holds the magic number, the flags for independent blocks of at most 64 KiB, and their checksum. */
const LZ4_HEADER = Buffer.from('04224d18604082', 'hex');
const LZ4_END_MARK = Buffer.alloc(4);
const LZ4_BLOCK_BYTES = 32 * 1024;
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

interface Codec {
  type: CompressionTypes;
  deflate(plain: Buffer): Promise<Uint8Array> | Uint8Array;
  /** Gives undefined when the result would be longer than `maxBytes`. */
  inflate(packed: Buffer, maxBytes: number): Promise<Buffer | undefined> | Buffer | undefined;
}

function zlibInflate<Result>(
  inflate: (packed: Buffer, options: { maxOutputLength: number }) => Promise<Result>,
) {
  return (packed: Buffer, maxOutputLength: number) =>
    inflate(packed, { maxOutputLength }).catch((error: unknown) => {
      if (!isFailure(error, 'ERR_BUFFER_TOO_LARGE')) throw error;
      return undefined;
    });
}

/** Node's types do not know that `info` changes the result. */
const inflateZstdFrame = zlibInflate(
  (packed, limit) =>
    promisify(zstdDecompress)(packed, { ...limit, info: true }) as unknown as Promise<{
      buffer: Buffer;
      engine: { bytesWritten: number };
    }>,
);

/** Kafka takes a batch of several frames, and Node silently stops after the first. */
async function inflateZstd(packed: Buffer, maxBytes: number): Promise<Buffer | undefined> {
  const parts: Buffer[] = [];
  let roomBytes = maxBytes;
  for (let at = 0; at < packed.length;) {
    // Node takes no limit of zero.
    const frame = await inflateZstdFrame(packed.subarray(at), roomBytes + 1);
    if (!frame || frame.buffer.length > roomBytes) return undefined;
    parts.push(frame.buffer);
    roomBytes -= frame.buffer.length;
    at += frame.engine.bytesWritten;
  }
  return Buffer.concat(parts);
}

/** Java's producer frames its snappy blocks; librdkafka writes one bare block. */
function* snappyBlocks(packed: Buffer): Iterable<Buffer> {
  if (!packed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) {
    yield packed;
    return;
  }
  for (let at = XERIAL_HEADER_BYTES; at < packed.length; at += 4 + packed.readUInt32BE(at)) {
    yield packed.subarray(at + 4, at + 4 + packed.readUInt32BE(at));
  }
}

function inflateSnappy(packed: Buffer, maxBytes: number): Buffer | undefined {
  const parts: Buffer[] = [];
  let roomBytes = maxBytes;
  try {
    for (const block of snappyBlocks(packed)) {
      const part = snappy.uncompress(block, roomBytes);
      roomBytes -= part.length;
      parts.push(part);
    }
  } catch (error) {
    if (String(error).includes('is too big')) return undefined;
    throw error;
  }
  return Buffer.concat(parts);
}

/** Kafka refuses the linked blocks of lz4js's own frame, so each block is packed alone and framed anew. */
function deflateLz4(plain: Buffer): Buffer {
  const blocks = Array.from({ length: Math.ceil(plain.length / LZ4_BLOCK_BYTES) }, (_, index) => {
    const block = plain.subarray(index * LZ4_BLOCK_BYTES, (index + 1) * LZ4_BLOCK_BYTES);
    return lz4.compress(block).subarray(LZ4_HEADER.length, -LZ4_END_MARK.length);
  });
  return Buffer.concat([LZ4_HEADER, ...blocks, LZ4_END_MARK]);
}

function inflateLz4(packed: Buffer, maxBytes: number): Buffer | undefined {
  // lz4js silently cuts its output at the given size, so one spare byte is what shows an overflow.
  const plain = lz4.decompress(packed, Math.min(maxBytes + 1, packed.length * LZ4_MAX_RATIO));
  return plain.length > maxBytes ? undefined : Buffer.from(plain.buffer, plain.byteOffset, plain.length);
}

export const CODECS: Record<Compression, Codec> = {
  gzip: { type: CompressionTypes.GZIP, deflate: promisify(gzip), inflate: zlibInflate(promisify(gunzip)) },
  snappy: { type: CompressionTypes.Snappy, deflate: snappy.compress, inflate: inflateSnappy },
  lz4: { type: CompressionTypes.LZ4, deflate: deflateLz4, inflate: inflateLz4 },
  zstd: { type: CompressionTypes.ZSTD, deflate: promisify(zstdCompress), inflate: inflateZstd },
};

/** A stand-in is known by the memory that it lies in, which no producer can imitate. */
const standInMemory = new WeakSet<ArrayBufferLike>();

/** Tells whether this value is that of a record whose batch was too large to inflate. */
export const isStandIn = (value: Buffer | null): boolean => value !== null && standInMemory.has(value.buffer);

function standInsFor(packed: Buffer): Buffer {
  const length = recordCountOf(packed);
  // Released programs still look for the header.
  const standIn = { key: null, value: Buffer.alloc(0), headers: { [OVERSIZED_BATCH_HEADER]: 'true' } };
  const records = Array.from(
    { length },
    (_, offsetDelta) => encodeRecord({ ...standIn, offsetDelta }).buffer,
  );
  // The copy has memory of its own, where a small buffer would share Node's pool with real records.
  const { buffer } = new Uint8Array(Buffer.concat(records));
  standInMemory.add(buffer);
  return Buffer.from(buffer);
}

// kafkajs's codecs are global and take no options, so the limits travel with the fetch that they belong to.
const currentFetch = new AsyncLocalStorage<{ maxBatchBytes: number; inflatedBytes: number }>();

export function withInflateLimit<Result>(maxBatchBytes: number, fetch: () => Result): Result {
  return currentFetch.run({ maxBatchBytes, inflatedBytes: 0 }, fetch);
}

async function inflateBatch(codec: Codec, packed: Buffer): Promise<Buffer> {
  const fetch = currentFetch.getStore();
  if (!fetch) throw new Error('A batch was fetched outside withInflateLimit');
  if (fetch.inflatedBytes >= RESPONSE_BUDGET_BYTES)
    throw new KafkaJSPartialMessageError('Left for the next fetch');
  const plain = await codec.inflate(packed, fetch.maxBatchBytes);
  fetch.inflatedBytes += plain?.length ?? fetch.maxBatchBytes;
  return plain ?? standInsFor(packed);
}

export function registerCodecs(): void {
  for (const codec of Object.values(CODECS)) {
    Reflect.set(CompressionCodecs, codec.type, () => ({
      compress: async ({ buffer }: { buffer: Buffer }) => Buffer.from(await codec.deflate(buffer)),
      decompress: (packed: Buffer) => inflateBatch(codec, packed),
    }));
  }
}
