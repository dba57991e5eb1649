import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Environment, settingsFrom } from '@cis/runtime';
import { MediaSettings } from '../media.settings';
import { Ffmpeg } from './ffmpeg';
import { FfmpegSettings } from './ffmpeg.settings';
import { type FfmpegPrograms, locateFfmpeg } from './locate';

const { signal } = new AbortController();
let programs: FfmpegPrograms;
let folder: string;
let input: string;

const ffmpegWith = (environment: Environment = {}) =>
  new Ffmpeg(programs, settingsFrom(MediaSettings, environment));

beforeAll(async () => {
  programs = await locateFfmpeg(settingsFrom(FfmpegSettings));
  folder = await mkdtemp(join(tmpdir(), 'cis-ffmpeg-'));
  input = join(folder, 'clip.mp4');
  const sources = ['-f', 'lavfi', '-i', 'sine=d=1', '-f', 'lavfi', '-i', 'testsrc=s=320x240:d=1'];
  execFileSync(programs.ffmpeg, [
    '-v',
    'error',
    ...sources,
    '-map',
    '0',
    '-map',
    '1',
    '-metadata',
    'title=Home of Ana',
    input,
  ]);
});
afterAll(() => rm(folder, { recursive: true }));

describe('Ffmpeg', () => {
  it('names both variables when the programs are missing', async () => {
    const absent = join(folder, 'absent');
    await expect(locateFfmpeg({ FFMPEG_BIN: absent, FFPROBE_BIN: absent })).rejects.toThrow(
      /FFMPEG_BIN[^]*FFPROBE_BIN/,
    );
  });

  it('finds ffprobe beside ffmpeg', async () => {
    expect(await locateFfmpeg({ FFMPEG_BIN: programs.ffmpeg })).toEqual(programs);
  });

  it('lists the tracks in any order', async () => {
    expect(await ffmpegWith().probe(input, signal)).toMatchObject({
      durationSeconds: 1,
      audio: { index: 0, codec: 'aac' },
      video: { index: 1, codec: 'h264' },
    });
  });

  it("gives the tags that people write, and none of a program's", async () => {
    expect((await ffmpegWith().probe(input, signal)).tags).toEqual(['title: Home of Ana']);
  });

  it('refuses a file whose tags would fill the memory', async () => {
    const [tags, output] = [join(folder, 'tags.txt'), join(folder, 'tagged.mka')];
    await writeFile(tags, `;FFMETADATA1\ncomment=${'a'.repeat(5_000_000)}\n`);
    execFileSync(programs.ffmpeg, [
      '-v',
      'error',
      '-i',
      input,
      '-i',
      tags,
      '-map_metadata',
      '1',
      '-vn',
      output,
    ]);
    await expect(ffmpegWith().probe(output, signal)).rejects.toThrow('media_too_large');
  });

  it('drops metadata', async () => {
    const output = join(folder, 'copy.mp4');
    await ffmpegWith().convert({ input, outputOptions: ['-c', 'copy'], output }, signal);
    expect((await readFile(input)).includes('Home of Ana')).toBe(true);
    expect((await readFile(output)).includes('Home of Ana')).toBe(false);
  });

  it.each([
    ['list.ffconcat', 'ffconcat version 1.0\nfile clip.mp4\n'],
    ['list.m3u8', '#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nclip.mp4\n#EXT-X-ENDLIST\n'],
  ])('does not follow %s to the file beside it, as ffprobe alone would', async (name, playlist) => {
    const path = join(folder, name);
    await writeFile(path, playlist);
    expect(execFileSync(programs.ffprobe, ['-v', 'quiet', '-show_streams', path]).toString()).toContain(
      'h264',
    );

    await expect(ffmpegWith().probe(path, signal)).rejects.toThrow('media_unreadable');
    const conversion = { input: path, outputOptions: [], output: join(folder, 'out.wav') };
    await expect(ffmpegWith().convert(conversion, signal)).rejects.toThrow('media_unreadable');
  });

  it('decodes no frame above the pixel limit', async () => {
    const conversion = { input, outputOptions: ['-an'], output: join(folder, 'large.mp4') };
    await expect(ffmpegWith({ MEDIA_MAX_PIXELS: '10000' }).convert(conversion, signal)).rejects.toThrow(
      'media_unreadable',
    );
  });

  (process.platform === 'linux' ? describe : describe.skip)('on Linux', () => {
    it('ends at the memory limit', async () => {
      // Reversing holds every frame, and these 25 take 600 MB.
      const outputOptions = ['-an', '-vf', 'scale=4000:4000:flags=neighbor,format=yuv420p,reverse'];
      const greedy = { input, outputOptions, output: join(folder, 'reversed.mp4') };
      await expect(ffmpegWith({ MEDIA_PARSER_MEMORY_MB: '256' }).convert(greedy, signal)).rejects.toThrow(
        'media_parse_out_of_memory',
      );
    });
  });

  it('ends at the time limit', async () => {
    const endless = {
      input,
      inputOptions: ['-re', '-stream_loop', '-1'],
      outputOptions: [],
      output: join(folder, 'loop.wav'),
    };
    await expect(ffmpegWith({ MEDIA_PARSER_TIMEOUT_SECONDS: '1' }).convert(endless, signal)).rejects.toThrow(
      'media_parse_timeout',
    );
  });
});
