import type { UnreadCause } from '@cis/contracts/core';
import type { PreparedImage } from './decoder/protocol';
import type { ImageDescription } from './image-describer';

/** Lists what a description of one frame leaves out of its file. */
export function unreadOfPicture(image: PreparedImage, { truncated }: ImageDescription): UnreadCause[] {
  const causes = [
    image.hasOtherFrames && 'frames',
    image.hasAppendedData && 'appended_data',
    image.hasDamagedTags && 'unknown_part',
    truncated && 'text_limit',
  ] as const;
  return causes.flatMap((cause) => cause || []);
}

/** Gives the findings for a file that is one picture. */
export function findingsOfPicture(image: PreparedImage, description: ImageDescription) {
  const { trace, truncated, ...insight } = description;
  return { insight, tags: image.tags, unread: unreadOfPicture(image, description), traces: [trace] };
}
