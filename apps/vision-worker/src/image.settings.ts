import { Setting } from '@cis/runtime';

export class ImageSettings {
  @Setting.integer('The largest file of an `image` message.')
  MEDIA_IMAGE_MAX_BYTES = 33_554_432;
}
