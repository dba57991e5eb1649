/// <reference lib="es2025.float16" />

const Q8_BLOCK_WEIGHTS = 32;
const Q8_SCALE_BYTES = 2;
const Q8_BLOCK_BYTES = Q8_SCALE_BYTES + Q8_BLOCK_WEIGHTS;
const Q8_MAX = 127;

// Looked up once: in Jest's sandbox, reading a global for each weight turns seconds into minutes.
const { abs, max, round } = Math;

/** A bfloat16 is the upper half of a float32. */
export function widenBfloat16(bytes: Buffer): Float32Array {
  const words = new Uint32Array(bytes.length / 2);
  for (let at = 0; at < words.length; at++) words[at] = bytes.readUInt16LE(at * 2) << 16;
  return new Float32Array(words.buffer);
}

/** The checkpoint rotates row i of an attention head with row i + half. llama.cpp rotates neighbours. */
export function interleaveHeadHalves(weights: Buffer, rowCount: number, rowsPerHead: number): Buffer {
  const rowBytes = weights.length / rowCount;
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const place = row % rowsPerHead;
    const source = row - place + Math.floor(place / 2) + (place % 2) * (rowsPerHead / 2);
    return weights.subarray(source * rowBytes, (source + 1) * rowBytes);
  });
  return Buffer.concat(rows);
}

export const q8ByteLength = (weightCount: number) => (weightCount / Q8_BLOCK_WEIGHTS) * Q8_BLOCK_BYTES;

/** llama.cpp's Q8_0: each block is a float16 scale and 32 signed bytes. */
export function quantizeQ8(weights: Float32Array): Buffer {
  const output = new DataView(new ArrayBuffer(q8ByteLength(weights.length)));
  for (let from = 0, to = 0; from < weights.length; from += Q8_BLOCK_WEIGHTS, to += Q8_BLOCK_BYTES) {
    let largest = 0;
    for (let at = 0; at < Q8_BLOCK_WEIGHTS; at++) largest = max(largest, abs(weights[from + at] ?? 0));
    const scale = largest / Q8_MAX;
    output.setFloat16(to, scale, true);
    for (let at = 0; at < Q8_BLOCK_WEIGHTS && scale > 0; at++) {
      output.setInt8(to + Q8_SCALE_BYTES + at, round((weights[from + at] ?? 0) / scale));
    }
  }
  return Buffer.from(output.buffer);
}
