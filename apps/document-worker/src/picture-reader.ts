import { readFile } from 'node:fs/promises';
import type { CisError, UnreadCause } from '@cis/contracts/core';
import { attemptPart, type WorkContext } from '@cis/media';
import { ImageDescriber, type ImageDescription, ImagePreparer, unreadOfPicture } from '@cis/vision';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Picture } from './reading/findings';

type Description = ImageDescription & { unread: UnreadCause[]; tags?: string[] };

export type PictureOutcome = { index: number } & ({ value: Description } | { error: CisError });

const PICTURES_AT_ONCE = 4;

@Injectable()
export class PictureReader {
  constructor(
    private readonly images: ImagePreparer,
    private readonly describer: ImageDescriber,
  ) {}

  /** Each picture succeeds or fails alone. The outcomes keep the order of the document. */
  read(pictures: Picture[], outputLanguage: string, context: WorkContext): Promise<PictureOutcome[]> {
    return pLimit(PICTURES_AT_ONCE).map(pictures, async (picture) => ({
      index: picture.index,
      ...(await attemptPart(() => this.describe(picture, outputLanguage, context), context.signal)),
    }));
  }

  async isAnimated({ path }: Picture, signal: AbortSignal): Promise<boolean> {
    const { frames, delaysMs } = await this.images.inspect(await readFile(path, { signal }), signal);
    return frames > 1 && delaysMs !== undefined;
  }

  /** Says whether the model is worth trying again. */
  probe(): Promise<boolean> {
    return this.describer.probe();
  }

  private async describe(
    { path, kind }: Picture,
    outputLanguage: string,
    context: WorkContext,
  ): Promise<Description> {
    this.describer.assertConfigured();
    const prepared = await this.images.prepare(
      await readFile(path, { signal: context.signal }),
      context.signal,
    );
    const description = await this.describer.describe(prepared, { kind, outputLanguage }, context);
    return { ...description, tags: prepared.tags, unread: unreadOfPicture(prepared, description) };
  }
}
