import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type GGMLQuantizationType, GGUFValueType } from '@huggingface/gguf';

const GGUF_VERSION = 3;
const ALIGNMENT_BYTES = 32;

/** A value with the type that llama.cpp expects under its key. */
export interface GgufValue {
  type: GGUFValueType;
  bytes: Buffer;
}

export interface GgufTensor {
  name: string;
  /** Outermost first, as PyTorch has it. */
  shape: number[];
  type: GGMLQuantizationType;
  byteLength: number;
  read(): Promise<Buffer>;
}

const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const array = (type: GGUFValueType, items: Buffer[]): GgufValue => ({
  type: GGUFValueType.ARRAY,
  bytes: Buffer.concat([uint32(type), uint64(items.length), ...items]),
});
const padding = (byteLength: number) =>
  Buffer.alloc((ALIGNMENT_BYTES - (byteLength % ALIGNMENT_BYTES)) % ALIGNMENT_BYTES);

export const value = {
  count: (count: number): GgufValue => ({ type: GGUFValueType.UINT32, bytes: uint32(count) }),
  float: (float: number): GgufValue => ({
    type: GGUFValueType.FLOAT32,
    bytes: Buffer.from(Float32Array.of(float).buffer),
  }),
  flag: (flag: boolean): GgufValue => ({ type: GGUFValueType.BOOL, bytes: Buffer.of(Number(flag)) }),
  text: (text: string): GgufValue => ({ type: GGUFValueType.STRING, bytes: string(text) }),
  texts: (texts: string[]) => array(GGUFValueType.STRING, texts.map(string)),
  codes: (codes: number[]) => array(GGUFValueType.INT32, codes.map(uint32)),
};

function header(metadata: Record<string, GgufValue>, tensors: GgufTensor[]): Buffer {
  const entries = Object.entries(metadata);
  const parts: Buffer[] = [
    Buffer.from('GGUF'),
    uint32(GGUF_VERSION),
    uint64(tensors.length),
    uint64(entries.length),
  ];
  for (const [key, { type, bytes }] of entries) parts.push(string(key), uint32(type), bytes);
  let offset = 0;
  for (const { name, shape, type, byteLength } of tensors) {
    parts.push(
      string(name),
      uint32(shape.length),
      ...shape.toReversed().map(uint64),
      uint32(type),
      uint64(offset),
    );
    offset += byteLength + padding(byteLength).length;
  }
  return Buffer.concat(parts);
}

/** Holds one tensor in memory at a time. */
export async function writeGguf(
  file: string,
  metadata: Record<string, GgufValue>,
  tensors: GgufTensor[],
  signal?: AbortSignal,
): Promise<void> {
  async function* sections() {
    const start = header(metadata, tensors);
    yield* [start, padding(start.length)];
    for (const tensor of tensors) yield* [await tensor.read(), padding(tensor.byteLength)];
  }
  await pipeline(sections, createWriteStream(file), { signal });
}
