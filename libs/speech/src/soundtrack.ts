import { open, stat } from 'node:fs/promises';
import type { Ffmpeg, Track } from '@cis/media';
import { BYTES_PER_SECOND, isAudible, lastPause, SAMPLE_RATE } from './pcm';

const SCAN_BYTES = 120 * BYTES_PER_SECOND;

/** The decoded sound of a file. It lies beside that file, and goes when their folder does. */
export class Soundtrack {
  private constructor(
    private readonly path: string,
    private readonly sizeBytes: number,
    /** The recording goes on past the limit. */
    readonly truncated: boolean,
  ) {}

  static async decode(
    ffmpeg: Ffmpeg,
    source: { path: string; track: Track; maxSeconds: number },
    signal: AbortSignal,
  ): Promise<Soundtrack> {
    const output = `${source.path}.pcm`;
    const outputOptions = [
      ...['-map', `0:${source.track.index}`, '-ac', '1', '-ar', String(SAMPLE_RATE), '-f', 's16le'],
      // A header's length can be absent or wrong. One more second shows whether there is more.
      ...['-t', String(source.maxSeconds + 1)],
    ];
    await ffmpeg.convert({ input: source.path, outputOptions, output }, signal);
    const { size } = await stat(output);
    const maxBytes = source.maxSeconds * BYTES_PER_SECOND;
    return new Soundtrack(output, Math.min(size, maxBytes), size > maxBytes);
  }

  get seconds(): number {
    return this.sizeBytes / BYTES_PER_SECOND;
  }

  /** The whole sound in order, cut at pauses. One piece is in memory at a time. */
  async *pieces(maxBytes: number): AsyncIterable<Buffer> {
    await using file = await open(this.path);
    for (let position = 0; position < this.sizeBytes;) {
      const block = Buffer.alloc(Math.min(maxBytes, this.sizeBytes - position));
      await file.read(block, 0, block.length, position);
      const piece = position + block.length < this.sizeBytes ? block.subarray(0, lastPause(block)) : block;
      position += piece.length;
      yield piece;
    }
  }

  async isAudible(): Promise<boolean> {
    for await (const piece of this.pieces(SCAN_BYTES)) if (isAudible(piece)) return true;
    return false;
  }
}
