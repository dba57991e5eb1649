import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { CisError } from '@cis/contracts/core';
import type { MediaSettings } from '../media.settings';
import { createSlots } from '../processes/slots';
import { bareEnvironment, supervise } from '../processes/supervise';
import type { FfmpegPrograms } from './locate';
import { type Probe, PROBE_ENTRIES, readProbe } from './probe';

/** These formats hold their own data. A playlist (HLS, DASH, concat) names further files, and so is left out. */
const SELF_CONTAINED_FORMATS = 'mov,matroska,ogg,mp3,aac,wav,flac,amr,aiff,caf,asf,avi,flv,mpeg,mpegts,mjpeg';
const MAX_STREAMS = 32;
const MAX_ALLOCATION_BYTES = 512 * 2 ** 20;
const THREADS = '2';
/** A file's tags can be as large as the file, and ffprobe prints them whole. */
const MAX_OUTPUT_BYTES = 4 * 2 ** 20;

/** Reads to the end in any case, so that the program is not left waiting. Gives nothing for too much. */
async function outputOf(stream: AsyncIterable<Buffer>): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) if ((bytes += chunk.length) <= MAX_OUTPUT_BYTES) chunks.push(chunk);
  return bytes <= MAX_OUTPUT_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

export interface Conversion {
  input: string;
  inputOptions?: string[];
  outputOptions: string[];
  output: string;
}

/** Runs ffmpeg and ffprobe, confined to the one local file that they are given. */
export class Ffmpeg {
  // More at once would only slow each of them toward its time limit.
  private readonly slots = createSlots(availableParallelism());

  constructor(
    private readonly programs: FfmpegPrograms,
    private readonly settings: MediaSettings,
  ) {}

  async probe(path: string, signal: AbortSignal): Promise<Probe> {
    const options = ['-of', 'json', '-show_entries', PROBE_ENTRIES, ...this.reading(path)];
    return readProbe(await this.run(this.programs.ffprobe, options, signal));
  }

  /** The output carries none of the input's metadata, which can hold a place and a device. */
  async convert(
    { input, inputOptions = [], outputOptions, output }: Conversion,
    signal: AbortSignal,
  ): Promise<void> {
    // The kernel enforces this limit on processor time, so it also ends an ffmpeg whose worker was killed.
    const timeLimit = String(this.settings.MEDIA_PARSER_TIMEOUT_SECONDS * Number(THREADS) * 2);
    const options = [
      ...['-nostdin', '-y', '-timelimit', timeLimit, ...inputOptions, ...this.reading(input)],
      ...[
        '-map_metadata',
        '-1',
        '-map_chapters',
        '-1',
        '-threads',
        THREADS,
        ...outputOptions,
        `file:${output}`,
      ],
    ];
    await this.run(this.programs.ffmpeg, options, signal);
  }

  private reading(path: string): string[] {
    return [
      ...['-protocol_whitelist', 'file', '-format_whitelist', SELF_CONTAINED_FORMATS],
      ...['-max_streams', String(MAX_STREAMS), '-max_pixels', String(this.settings.MEDIA_MAX_PIXELS)],
      ...['-threads', THREADS, '-i', `file:${path}`],
    ];
  }

  private run(program: string, options: string[], signal: AbortSignal): Promise<string> {
    return this.slots(async () => {
      const child = spawn(program, ['-v', 'quiet', '-max_alloc', String(MAX_ALLOCATION_BYTES), ...options], {
        env: bareEnvironment(),
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      const limits = {
        timeoutMs: this.settings.MEDIA_PARSER_TIMEOUT_SECONDS * 1000,
        maxResidentBytes: this.settings.MEDIA_PARSER_MEMORY_MB * 2 ** 20,
      };
      const [exit, output] = await Promise.all([supervise(child, limits, signal), outputOf(child.stdout)]);
      if (exit.code !== 0) throw new CisError('media_unreadable');
      if (output === undefined) throw new CisError('media_too_large', { qualifier: 'tags' });
      return output;
    }, signal);
  }
}
