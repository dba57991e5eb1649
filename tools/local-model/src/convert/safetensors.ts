import type { FileHandle } from 'node:fs/promises';

const LENGTH_FIELD_BYTES = 8;

export interface StoredTensor {
  name: string;
  dtype: string;
  shape: number[];
  read: () => Promise<Buffer>;
}

type Index = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;

/** A safetensors file is the length of a JSON index, that index, and the tensors' bytes. */
export async function listTensors(file: FileHandle): Promise<StoredTensor[]> {
  const readAt = async (position: number, length: number) =>
    (await file.read(Buffer.alloc(length), { position })).buffer;
  const indexBytes = Number((await readAt(0, LENGTH_FIELD_BYTES)).readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(
    (await readAt(LENGTH_FIELD_BYTES, indexBytes)).toString(),
  ) as Index;
  return Object.entries(index).map(
    ([
      name,
      {
        dtype,
        shape,
        data_offsets: [start, end],
      },
    ]) => ({
      name,
      dtype,
      shape,
      read: () => readAt(LENGTH_FIELD_BYTES + indexBytes + start, end - start),
    }),
  );
}
