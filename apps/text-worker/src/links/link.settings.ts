import { Setting } from '@cis/runtime';

export class LinkSettings {
  @Setting.integer('The links opened for one message. The rest are marked as not opened.', { max: 20 })
  LINK_MAX_PER_MESSAGE = 10;

  @Setting.integer('The bytes read from the start of a linked page, after decompression.')
  LINK_MAX_BYTES = 2 * 1024 * 1024;

  @Setting.integer('The time for one link, with its redirects.', { max: 120 })
  LINK_TIMEOUT_SECONDS = 15;
}
