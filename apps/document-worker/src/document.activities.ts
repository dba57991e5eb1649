import { join } from 'node:path';
import type { MediaResult } from '@cis/contracts';
import { failedMedia, type MediaActivityInput, type MediaType } from '@cis/contracts/core';
import {
  attemptPart,
  Downloader,
  IsolatedParser,
  MediaSettings,
  mostRetryable,
  TemporaryFolders,
} from '@cis/media';
import { type MediaFindings, MediaResults, resultIfCopy } from '@cis/media-activity';
import { Activity, type ActivityContext, failUnlessBack } from '@cis/worker';
import type { ProbeInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { DocumentSettings } from './document.settings';
import { type PictureOutcome, PictureReader } from './picture-reader';
import type { DocumentContent, ReadingJob, ReadingLimits } from './reading/findings';

const READER_ENTRY = join(__dirname, 'document-reader.js');
/** The rest of the parser's time is needed to start it and to finish the current page. */
const SHARE_OF_TIME_FOR_PAGES = 2 / 3;

const formats = (type: MediaType, list: string) => list.split(' ').map((format) => [format, type] as const);
const TYPES_OF_FORMATS = new Map([
  ...formats('audio', 'opus ogg oga ogx spx mp3 mp2 aac m4a m4b f4a wav flac amr aif caf'),
  ...formats('video', 'mp4 m4v f4v mov 3gp 3g2 webm mkv avi mpg mts flv ogv asf'),
]);

/** Leaves a file to the worker of its own type, if the run allows that. The workflow acts on `read_as`. */
function handOver(input: MediaActivityInput, read_as: MediaType | undefined): MediaResult | undefined {
  if (!read_as || !input.may_read_as?.includes(read_as)) return undefined;
  return { ...failedMedia(input, `document_unsupported:${read_as}`), read_as };
}

function findingsOf(content: DocumentContent, outcomes: PictureOutcome[]): MediaFindings {
  const described = outcomes.flatMap((outcome) => ('value' in outcome ? outcome.value : []));
  const failed = outcomes.filter((outcome) => 'error' in outcome);
  if (!content.text && described.length === 0) throw mostRetryable(failed.map(({ error }) => error));

  const images = described.map(({ summary, visible_text }) => ({
    summary,
    visible_text: visible_text || undefined,
  }));
  const notes = [...new Set(described.flatMap(({ safety_notes }) => safety_notes))];
  const body =
    content.pictures[0]?.kind === 'image'
      ? images[0]
      : { text_excerpt: content.text || undefined, images: images.length > 0 ? images : undefined };
  return {
    insight: { ...body, safety_notes: notes.length > 0 ? notes : undefined },
    issues: [
      ...content.issues,
      ...failed.map(({ error, index }) => ({ error_code: error.wireCode, frame_index: index })),
    ],
    unread: [...(content.unread ?? []), ...described.flatMap(({ unread }) => unread)],
    tags: [content, ...described].flatMap(({ tags = [] }) => tags),
    truncated: content.truncated || failed.length > 0,
    traces: described.map(({ trace }) => trace),
  };
}

@Injectable()
export class DocumentActivities {
  constructor(
    private readonly settings: DocumentSettings,
    private readonly mediaSettings: MediaSettings,
    private readonly folders: TemporaryFolders,
    private readonly downloader: Downloader,
    private readonly isolated: IsolatedParser,
    private readonly pictures: PictureReader,
    private readonly results: MediaResults,
  ) {}

  @Activity('process_document')
  processDocument(input: MediaActivityInput, context: ActivityContext): Promise<MediaResult> {
    const { signal, slot } = context;
    return this.results.of(input, context, () =>
      this.folders.with(async (directory) => {
        const job: ReadingJob = { path: join(directory, 'document'), directory, limits: this.limits() };
        await this.downloader.toFile(input.media_url, job.path, {
          maxBytes: this.settings.DOCUMENT_MAX_BYTES,
          signal,
          slot,
        });
        return (await resultIfCopy(input, job.path, context)) ?? this.read(input, job, context);
      }),
    );
  }

  @Activity('await_document_model')
  async awaitModel(input: ProbeInput, context: ActivityContext): Promise<void> {
    failUnlessBack(await this.pictures.probe(), input, context);
  }

  private async read(
    input: MediaActivityInput,
    job: ReadingJob,
    context: ActivityContext,
  ): Promise<MediaFindings | MediaResult> {
    const { signal } = context;
    const parsed = await attemptPart(
      () => this.isolated.run<DocumentContent>(READER_ENTRY, job, signal),
      signal,
    );
    if ('error' in parsed) {
      const { code, qualifier = '' } = parsed.error;
      const handover = code === 'document_unsupported' && handOver(input, TYPES_OF_FORMATS.get(qualifier));
      if (handover) return handover;
      throw parsed.error;
    }
    const { pictures } = parsed.value;
    const whole = pictures.find(({ kind }) => kind === 'image');
    const handover = whole && (await this.pictures.isAnimated(whole, signal)) && handOver(input, 'gif');
    if (handover) return handover;
    if (whole && input.may_read_as?.includes('image') === false)
      return failedMedia(input, 'document_unsupported:image');
    return findingsOf(parsed.value, await this.pictures.read(pictures, input.output_language, context));
  }

  private limits(): ReadingLimits {
    const { settings, mediaSettings } = this;
    return {
      characters: settings.DOCUMENT_MAX_TEXT_CHARACTERS,
      pages: settings.DOCUMENT_MAX_PAGES,
      pagesDurationMs: mediaSettings.MEDIA_PARSER_TIMEOUT_SECONDS * 1000 * SHARE_OF_TIME_FOR_PAGES,
      pictures: settings.DOCUMENT_MAX_PICTURES,
      imagePixels: settings.DOCUMENT_MAX_PDF_IMAGE_PIXELS,
      archiveEntries: settings.DOCUMENT_MAX_ARCHIVE_ENTRIES,
      inflatedBytes: settings.DOCUMENT_MAX_INFLATED_BYTES,
    };
  }
}
