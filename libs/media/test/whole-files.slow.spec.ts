import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { type FlowRunResult, MEDIA_OMITTED_URL, type Message } from '@cis/contracts/core';
import { aMessage } from '@cis/contracts/testing';
import { waitFor } from '@cis/e2e';
import {
  difference,
  mediaDay,
  runDay,
  sendDay,
  solidImage,
  uploadedSeconds,
  uploadsIn,
} from '@cis/e2e/media';
import { MediaSystem } from './media-system';

const SENTENCE = 'No le cuentes a nadie, te espero en la plaza a las nueve';
const fixture = (name: string) => readFileSync(join(__dirname, 'fixtures', name));
const codesOf = ({ media_processed }: FlowRunResult) =>
  media_processed.flatMap(
    ({ error_code, issues = [] }) => error_code ?? issues.map((issue) => issue.error_code),
  );
let media: MediaSystem;

beforeAll(async () => {
  const smallBudgets = {
    REPORT_PARTITION_TARGET_BYTES: '65536',
    TEMPORAL_ACTIVITY_INPUT_SAFE_BYTES: '131072',
  };
  media = await MediaSystem.start(smallBudgets, ['document-worker', 'report-split-worker']);
  await media.system.startApp('vision-worker');
});
beforeEach(() => media.system.provider.reset());
afterAll(() => media.stop());

/** Runs a day, and gives all that the providers were sent for it. */
async function run(...day: Parameters<typeof mediaDay>) {
  await media.system.provider.clearRequests();
  const result = await runDay(media.system, mediaDay(...day));
  const requests = await media.system.provider.requests();
  return {
    result,
    requests,
    codes: codesOf(result),
    uploads: uploadsIn(requests),
    sent: JSON.stringify(requests),
  };
}

const runFile = (type: string, bytes: Buffer) => run([media.message(type, bytes)]);

const tagged = (format: string, source: string) =>
  media.samples.make(format, `${source} -metadata comment=te-espero -metadata location=-34.6037-058.3816/`);
const describedPhoto = () =>
  sharp({ create: { width: 64, height: 64, channels: 3, background: 'red' } })
    .withExif({ IFD0: { ImageDescription: 'te-espero', Model: 'Phone 34.6037' } })
    .jpeg()
    .toBuffer();

describe('a file that is read whole', () => {
  it.each([
    ['emoji.docx', 'mañana llevo la 🔫 al cole 💀'],
    ['contact.vcf', 'Señor Inventado'],
    ['contact.vcf', 'mañana llamá al [PHONE]'],
    ['saved-page.html', SENTENCE],
    ['export.zip', SENTENCE],
    ['note.rtf', SENTENCE],
  ])('%s gives the report "%s"', async (name, text) => {
    const { result, sent } = await runFile('document', fixture(name));
    expect(sent).toContain(text);
    expect(sent).not.toContain('5555');
    expect(result).toMatchObject({ metadata: { degraded: false }, output: { coverage: { complete: true } } });
  });

  it.each(['no-tounicode.pdf', 'ink.pdf', 'picture.svg'])('%s goes to the vision model', async (name) => {
    const { codes, uploads } = await runFile('document', fixture(name));
    expect({ codes, uploads }).toMatchObject({ codes: [], uploads: [{ mimeType: 'image/jpeg' }] });
  });

  it.each<[string, string, () => Buffer | Promise<Buffer>]>([
    ['audio', 'an Ogg', () => tagged('ogg', '-f lavfi -i sine=d=1')],
    ['audio', 'an MP3', () => tagged('mp3', '-f lavfi -i sine=d=1')],
    ['video', 'an MP4', () => tagged('mp4', '-f lavfi -i color=black:s=96x96:d=1 -pix_fmt yuv420p')],
    ['image', 'a photo', describedPhoto],
    ['document', 'a photo in a zip', async () => Buffer.from(zipSync({ 'a.jpg': await describedPhoto() }))],
  ])('gives the report the tags of a message of %s with %s, but not its place', async (type, _, make) => {
    const { result, sent, codes } = await runFile(type, await make());
    expect(result.media_processed[0]?.insight?.text_excerpt).toMatch(/^\[File tags\]\n\w+: te-espero$/);
    expect([sent.includes('te-espero'), sent.includes('34.6037'), codes]).toEqual([true, false, []]);
  });

  it('is heard on the track that is not silent', async () => {
    const { codes, uploads } = await runFile('video', fixture('two-tracks.mp4'));
    expect(codes).toEqual([]);
    expect(uploads.flatMap(({ bytes }) => media.samples.streams(bytes))).toContain('aac');
  });

  it('shows each distinct frame of a sticker', async () => {
    const sticker = fixture('between-samples.webp');
    const { codes, uploads } = await runFile('sticker', sticker);
    const shown = uploads.flatMap(({ bytes }) => media.samples.frames(bytes));
    for (let page = 0; page < ((await sharp(sticker).metadata()).pages ?? 1); page++) {
      const frame = await sharp(sticker, { page }).png().toBuffer();
      expect(Math.min(...(await Promise.all(shown.map((other) => difference(frame, other)))))).toBeLessThan(
        1,
      );
    }
    expect(codes).toEqual([]);
  });

  it.each([
    ['voice.oga', 'audio', 'transcript'],
    ['two-tracks.mp4', 'video', 'timeline'],
    ['between-samples.webp', 'gif', 'timeline'],
  ])('%s, sent as a document, is read as %s', async (name, read_as, field) => {
    const { result, codes } = await runFile('document', fixture(name));
    expect(result.media_processed).toMatchObject([{ media_type: 'document', read_as, status: 'completed' }]);
    expect(result.media_processed[0]?.insight).toHaveProperty(field);
    expect(codes).toEqual([]);
  });

  it('is not transcribed as a document where the policy forbids audio', async () => {
    const { codes, requests } = await run([media.message('document', fixture('voice.oga'))], {
      media_policy: { audio: false },
    });
    expect([codes, uploadedSeconds(requests)]).toEqual([['document_unsupported:opus'], []]);
  });

  it('is not described as a document where the policy forbids images', async () => {
    const { codes, requests } = await run([media.message('document', fixture('motion-photo.jpg'))], {
      media_policy: { image: false },
    });
    expect(codes).toEqual(['document_unsupported:image']);
    expect(JSON.stringify(requests)).not.toContain('image_url');
  });
});

describe('a file that is not read whole', () => {
  const STILL = '-f lavfi -i color=black:s=96x96:d=2';
  const subtitles = () => media.samples.save(Buffer.from(`1\n00:00:00,000 --> 00:00:01,000\n${SENTENCE}\n`));
  const mp4 = (options: string) => () => media.samples.make('mp4', `${STILL} ${options} -pix_fmt yuv420p`);

  it.each<[string, string, () => Buffer]>([
    ['media_part_unread:appended_data', 'image', () => fixture('motion-photo.jpg')],
    ['media_part_unread:appended_data', 'document', () => fixture('motion-photo.jpg')],
    ['media_part_unread:frames', 'image', () => fixture('between-samples.webp')],
    [
      'media_part_unread:frames',
      'video',
      mp4("-vf drawbox=20:20:50:20:white:fill:enable='between(t,0.3,0.7)'"),
    ],
    ['media_part_unread:sound_track', 'video', mp4('-f lavfi -i sine=d=2 -map 0 -map 1 -map 1')],
    ['media_part_unread:picture_track', 'video', mp4('-map 0 -map 0')],
    ['media_part_unread:text_limit', 'video', mp4(`-metadata comment=${'la'.repeat(2100)}`)],
    ['media_part_unread:picture_track', 'audio', mp4('-f lavfi -i sine=d=2')],
    ['media_part_unread:other_track', 'video', () => mp4(`-f srt -i ${subtitles()} -c:s mov_text`)()],
    [
      'media_unsupported:lottie',
      'sticker',
      () => Buffer.from(zipSync({ 'animation/animation.json': Buffer.from('{}') })),
    ],
  ])('gives %s as a %s', async (code, type, make) => {
    const { result, codes } = await runFile(type, make());
    expect(codes).toEqual([code]);
    expect(result).toMatchObject({ metadata: { degraded: true }, output: { coverage: { complete: false } } });
  });

  it('degrades the result if it is a link in a caption or came without its URL, with a diagnostic', async () => {
    const { result } = await run([
      { ...media.message('image', await describedPhoto()), text: 'mirá http://127.0.0.1/a' },
      { type: 'viewOnceMessage' },
    ]);
    expect(result).toMatchObject({ metadata: { degraded: true }, output: { coverage: { complete: false } } });
    const diagnosed = async () =>
      (await media.system.diagnostics()).filter(({ run_id }) => run_id === result.run_id);
    await waitFor('the diagnostics', async () => (await diagnosed()).length === 2);
    expect(await diagnosed()).toMatchObject([
      { message_id: 'm0', error_code: 'media_part_unread:link_not_opened' },
      { message_id: 'm1', conversation_index: 0, error_code: 'media_url_missing' },
    ]);
  });

  it('degrades the result if it was lost for size or left out by mistake, with a diagnostic', async () => {
    const texts = [1, 2, 3, 4, 5].map((number) => Buffer.from(`${number} ${'palabra '.repeat(4500)}`));
    const { result } = await run([
      ...texts.map((text) => media.message('document', text)),
      { type: 'image', media_url: MEDIA_OMITTED_URL },
    ]);
    const codes = [...texts.map(() => 'media_shortened'), 'media_url_missing'];
    expect([result.metadata.degraded, codesOf(result)]).toEqual([true, codes]);
    const diagnosed = async () =>
      (await media.system.diagnostics()).filter(({ run_id }) => run_id === result.run_id);
    await waitFor('the diagnostics', async () => (await diagnosed()).length === codes.length);
    expect((await diagnosed()).map(({ error_code }) => error_code)).toEqual(codes);
  });
});

describe('equal files', () => {
  const pictures = (count: number, distinct: number): Promise<Partial<Message>[]> =>
    Promise.all(
      Array.from({ length: count }, async (_, index) =>
        media.message('image', await solidImage(`rgb(${(index % distinct) * 5},0,0)`)),
      ),
    );

  it('cost one call in a run, under any URLs and on two replicas, and each message has its result', async () => {
    const { result, uploads } = await run(await pictures(60, 7));
    expect(uploads).toHaveLength(7);
    expect(result.media_processed.map(({ identity, status }) => `${identity.message_id} ${status}`)).toEqual(
      Array.from({ length: 60 }, (_, index) => `m${index} completed`),
    );
    expect(result.media_processed.filter(({ usage }) => usage)).toHaveLength(7);
    expect(result.media_processed.filter(({ copy_of, insight }) => copy_of && insight)).toHaveLength(53);
  });

  it('cost one call across the partitions of a split run', async () => {
    const filler = Array.from({ length: 3 }, () => ({ text: 'palabra '.repeat(5000) }));
    const { result, uploads } = await run([...(await pictures(2, 2)), ...filler, ...(await pictures(2, 2))]);
    const { type } = await media.system.temporal.workflow.getHandle(result.run_id).describe();
    expect([type, uploads.length, codesOf(result)]).toEqual(['ProcessSplitConversationReport', 2, []]);
  });

  it('are not shared between runs', async () => {
    const day = await pictures(2, 1);
    expect([(await run(day)).uploads.length, (await run(day)).uploads.length]).toEqual([1, 1]);
  });
});

describe('an odd message', () => {
  const odd = [{ text: SENTENCE }, { ...aMessage({ id: 'odd' }), reply_to: '' }];
  const path = 'payload.conversations[0].messages[1].reply_to';

  it('is named in the refusal of its day', async () => {
    const answer = await media.system.waitForResult(await sendDay(media.system, mediaDay(odd)));
    expect(answer).toMatchObject({
      error: 'invalid_flow_run',
      details: [{ path, rule: 'must not be empty' }],
    });
  });

  it('costs nothing else under skip', async () => {
    const { result, sent } = await run(odd, { invalid_messages: 'skip' });
    expect(sent).toContain(SENTENCE);
    expect(result.output).toMatchObject({
      coverage: { complete: false, messages_read: 1, messages_skipped: 1, skipped: [{ path }] },
    });
  });
});
