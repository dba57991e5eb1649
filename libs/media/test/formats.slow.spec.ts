import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { corpusPath, describeWithCorpus } from '@cis/contracts/testing';
import { difference, mainColour, type Upload, uploadedSeconds } from '@cis/e2e/media';
import { type Analysis, MediaSystem } from './media-system';

const LEGACY = { video_backend: 'legacy' } as const;
const WITH_TONE = '-f lavfi -i sine=d=3';
const COLOURS = ['red', 'green', 'blue'];
const corpus = (path: string) => readFileSync(corpusPath(path));
let media: MediaSystem;

beforeAll(async () => {
  // Half a minute an upload, and an inline limit that the sample videos just stay under.
  media = await MediaSystem.start({
    MEDIA_AUDIO_UPLOAD_MAX_BYTES: '960044',
    MEDIA_AUDIO_MAX_SECONDS: '100',
    MEDIA_VIDEO_INLINE_MAX_BYTES: '1000000',
  });
});
beforeEach(() => media.system.provider.reset());
afterAll(() => media.stop());

function expectOneUpload({ result, uploads }: Analysis, mimeType: string): Buffer {
  expect(result).toMatchObject({ status: 'completed' });
  expect(result?.issues).toBeUndefined();
  expect(uploads.map((upload) => upload.mimeType)).toEqual([mimeType]);
  return (uploads[0] as Upload).bytes;
}

describeWithCorpus('real pictures', () => {
  it.each([
    ['image', 'exif-landscape-6.jpg', [1733, 1155]],
    ['image', 'map-cmyk.jpg', [640, 682]],
    ['image', 'tray-alpha.png', [96, 96]],
    ['sticker', 'sticker-static-smile.webp', [512, 512]],
    ['sticker', 'sticker-static-cry.webp', [512, 512]],
  ])('%s %s reaches the model upright, in sRGB and bare', async (type, name, [width, height]) => {
    const original = corpus(`image/${name}`);
    const sent = expectOneUpload(await media.analyse(type, original), 'image/jpeg');
    const { exif, icc, xmp, ...metadata } = await sharp(sent).metadata();

    expect(metadata).toMatchObject({ width, height, space: 'srgb', channels: 3 });
    expect([exif, icc, xmp]).toEqual([undefined, undefined, undefined]);
    expect(
      await difference(sent, await sharp(original).autoOrient().png({ compressionLevel: 0 }).toBuffer()),
    ).toBeLessThan(3);
  });

  it('keeps the white of a CMYK map white', async () => {
    const sent = expectOneUpload(await media.analyse('image', corpus('image/map-cmyk.jpg')), 'image/jpeg');
    expect(Math.min(...Object.values((await sharp(sent).stats()).dominant))).toBeGreaterThan(230);
  });

  it("turns an iPhone's HEIC once, as ffmpeg does", async () => {
    const sent = expectOneUpload(await media.analyse('image', corpus('image/arrow.heic')), 'image/jpeg');
    expect(await sharp(sent).metadata()).toMatchObject({ width: 1225, height: 1633 });
    const reference = media.samples.make('jpg', `-i ${corpusPath('image/arrow.heic')} -update 1`);
    expect(await difference(sent, reference)).toBeLessThan(5);
  });

  it.each([
    ['gif', 'rotating-squares.gif', 0.9, 9, 30],
    ['gif', 'animated-loop-3.gif', 42, 43, 10],
    ['sticker', 'sticker-animated-are-you-ok.webp', 1.58, 13, 16],
  ])('%s %s is a clip from its first frame to its last', async (type, name, seconds, clipFrames, pages) => {
    const original = corpus(`image/${name}`);
    const analysis = await media.analyse(type, original);
    const frames = media.samples.frames(expectOneUpload(analysis, 'video/mp4'));

    expect(analysis.result?.insight?.duration_seconds).toBe(seconds);
    expect(frames).toHaveLength(clipFrames);
    for (const [frame, page] of [
      [frames[0], 0],
      [frames.at(-1), pages - 1],
    ] as [Buffer, number][]) {
      expect(await difference(frame, await sharp(original, { page }).png().toBuffer())).toBeLessThan(2);
    }
  });
});

describeWithCorpus('real recordings', () => {
  it.each([
    ['es-audiobook.opus', 14.86],
    ['en-audiobook.flac', 4.91],
    ['es-sentence.wav', 8.66],
    ['en-counting.m4a', 6.44],
    ['en-bear.mp3', 6.3],
    ['en-bear.ogg', 6.23],
  ])('%s is uploaded whole', async (name, seconds) => {
    const { result, requests } = await media.analyse('audio', corpus(`audio/${name}`));
    const aboutAsLong: unknown = expect.closeTo(seconds, 0.6);
    const { text_excerpt: tags = '', ...heard } = result?.insight ?? {};
    expect(heard).toEqual({
      transcript: expect.stringContaining('transcript') as unknown,
      duration_seconds: aboutAsLong,
    });
    expect(tags).toMatch(name === 'es-audiobook.opus' ? /album: Persuasión/ : /^$/);
    expect(uploadedSeconds(requests)).toEqual([aboutAsLong]);
  });

  it.each([
    ['friday-speech.mp4', 'video/mp4', ['h264,640,480', 'aac'], 6.17],
    ['stream-of-water.mp4', 'video/mp4', ['h264,480,360', 'aac'], 3.16],
    ['stream-of-water-silent.webm', 'video/webm', ['vp8,640,360'], 3.96],
  ])('%s is sent whole, with its sound if it has any', async (name, mimeType, streams, seconds) => {
    const analysis = await media.analyse('video', corpus(`video/${name}`));
    expect(media.samples.streams(expectOneUpload(analysis, mimeType))).toEqual(streams);
    expect(analysis.result?.insight?.duration_seconds).toBeCloseTo(seconds, 1);
    expect(analysis.result?.insight?.transcript !== undefined).toBe(streams.includes('aac'));
  });

  it.each([
    ['friday-speech.mp4', 8, 1],
    ['stream-of-water-silent.webm', 5, 0],
  ])('%s gives the legacy backend %s frames and %s recordings', async (name, frames, recordings) => {
    const { result, requests, uploads } = await media.analyse('video', corpus(`video/${name}`), LEGACY);
    expect([uploads.length, uploadedSeconds(requests).length]).toEqual([frames, recordings]);
    expect(result?.insight?.timeline).toHaveLength(frames);
    expect(result?.insight?.transcript === '').toBe(recordings === 0);
  });
});

describe('audio', () => {
  it('hears two channels in opposite phase', async () => {
    const opposed = media.samples.make('wav', '-f lavfi -i aevalsrc=sin(2000*t)/4|-sin(2000*t)/4:d=2');
    expect(uploadedSeconds((await media.analyse('audio', opposed)).requests)).toEqual([2]);
  });

  it('marks a file that was cut off, and one with a second track', async () => {
    const whole = media.samples.make('m4a', '-f lavfi -i sine=d=20 -movflags +faststart');
    const twoTracks = media.samples.make('m4a', '-f lavfi -i sine=d=1 -map 0 -map 0');
    for (const file of [whole.subarray(0, Math.floor(whole.length / 4)), twoTracks]) {
      expect((await media.analyse('audio', file)).result).toMatchObject({
        status: 'completed',
        truncated: true,
      });
    }
  });

  it('never uploads silence', async () => {
    const { result, requests } = await media.analyse(
      'audio',
      media.samples.make('opus', '-f lavfi -i anullsrc -t 3'),
    );
    expect(result).toMatchObject({ status: 'completed', insight: { transcript: '' } });
    expect(uploadedSeconds(requests)).toEqual([]);
  });

  it('cuts a long recording to the upload limit, and marks a lost piece and the unread end', async () => {
    await media.system.provider.behave({
      rules: [
        { match: { model: 'whisper-large-v3' }, times: 1, action: 'transcript', text: 'uno' },
        { match: { model: 'whisper-large-v3' }, times: 1, action: 'status', status: 400 },
      ],
    });
    const { result, requests } = await media.analyse(
      'audio',
      media.samples.make('flac', '-f lavfi -i sine=d=130:r=8000'),
    );
    const pieces = uploadedSeconds(requests);

    expect(Math.max(...pieces)).toBeLessThanOrEqual(30);
    expect(pieces.reduce((total, seconds) => total + seconds)).toBeCloseTo(100, 3);
    expect(result).toMatchObject({
      truncated: true,
      issues: [{ error_code: 'provider_400' }, { error_code: 'media_part_unread:duration_limit' }],
      insight: { duration_seconds: 130 },
    });
    expect(result?.insight?.transcript).toMatch(/^uno \[…\] .*transcript$/);
  });
});

describe('video', () => {
  it("shows the first, middle and last frame of WhatsApp's short MP4 GIF, at their own times", async () => {
    const timeline = [0, 1, 2, 9].map((at_seconds) => ({ at_seconds, description: 'a colour' }));
    const output = {
      summary: 'Colours',
      transcript: 'invented',
      visible_text: '',
      safety_notes: [],
      text_cut: false,
      timeline,
    };
    await media.system.provider.behave({
      rules: [{ match: { schema: 'video_analysis' }, action: 'output', output }],
    });
    const analysis = await media.analyse('gif', media.samples.threeColours(0.9, 'mp4'));

    const frames = media.samples.frames(expectOneUpload(analysis, 'video/mp4'));
    expect(await Promise.all(frames.map(mainColour))).toEqual(COLOURS);
    expect(analysis.result?.insight?.timeline?.map(({ at_seconds }) => at_seconds)).toEqual([
      0, 0.45, 0.9, 0.9,
    ]);
    expect(analysis.result?.insight?.transcript).toBeUndefined();
  });

  it.each([
    ['an old codec', 'avi', `${WITH_TONE} -c:v mpeg4 -c:a pcm_s16le`, 'video/mp4', ['h264,64,48', 'aac']],
    [
      'a recording that states no length',
      'webm',
      `${WITH_TONE} -c:v libvpx -live 1`,
      'video/webm',
      ['vp8,64,48', 'opus'],
    ],
  ])('reads %s', async (_, extension, options, mimeType, streams) => {
    const analysis = await media.analyse('video', media.samples.threeColours(3, extension, options));
    expect(media.samples.streams(expectOneUpload(analysis, mimeType))).toEqual(streams);
    expect(analysis.result?.insight?.duration_seconds).toBeCloseTo(3, 0);
  });

  it('takes frames and sound from a video past the inline limit, and gets by without one frame', async () => {
    await media.system.provider.behave({
      rules: [{ match: { schema: 'image_description' }, times: 1, action: 'status', status: 400 }],
    });
    const large = media.samples.threeColours(3, 'mov', '-f lavfi -i anoisesrc=d=3:r=192000 -c:a pcm_s16le');
    const { result, requests, uploads } = await media.analyse('video', large);

    expect((await Promise.all(uploads.map(({ bytes }) => mainColour(bytes)))).sort()).toEqual([
      'blue',
      'blue',
      'green',
      'red',
    ]);
    expect(uploadedSeconds(requests)).toEqual([3]);
    expect(result).toMatchObject({
      status: 'completed',
      issues: [{ error_code: 'provider_400', frame_index: expect.any(Number) as unknown }],
    });
    expect(result?.insight?.timeline).toHaveLength(3);
  });

  it.each([
    ['is enough when every frame fails', `${WITH_TONE} -pix_fmt yuv420p`, { status: 'completed' }],
    [
      'is missed when every frame fails',
      undefined,
      { status: 'activity_failed', error_code: 'provider_400' },
    ],
  ])('sound %s', async (_, options, expected) => {
    await media.system.provider.behave({
      rules: [{ match: { schema: 'image_description' }, action: 'status', status: 400 }],
    });
    expect(
      (await media.analyse('video', media.samples.threeColours(0.9, 'mp4', options), LEGACY)).result,
    ).toMatchObject(expected);
  });

  it.each([
    [413, { status: 'completed' }, 1, 3],
    [500, { status: 'activity_failed', error_code: 'provider_5xx:500' }, 6, 0],
  ])('changes backend only for size: status %s', async (status, expected, videos, frames) => {
    await media.system.provider.behave({
      rules: [{ match: { schema: 'video_analysis' }, action: 'status', status }],
    });
    const { result, uploads } = await media.analyse('video', media.samples.threeColours(0.9, 'mp4'));
    const count = (type: string) => uploads.filter(({ mimeType }) => mimeType === type).length;
    expect(result).toMatchObject(expected);
    expect([count('video/mp4'), count('image/jpeg')]).toEqual([videos, frames]);
  });
});
