import { Setting } from '@cis/runtime';
import { NO_MODEL } from '@cis/vision';

export class VideoSettings {
  @Setting.text('The model that watches whole videos and animations. `none` leaves them unanalysed.')
  MEDIA_VIDEO_MODEL = 'google/gemini-3.8-flash';

  @Setting.integer('The largest video, GIF or sticker file.')
  MEDIA_VIDEO_MAX_BYTES = 268_435_456;

  @Setting.integer(
    'The largest video that is sent whole, before base64. A larger one goes to the legacy backend.',
  )
  MEDIA_VIDEO_INLINE_MAX_BYTES = 14_000_000;

  @Setting.integer('The most frames that the legacy backend has described, one model call each.', {
    min: 3,
    max: 60,
  })
  MEDIA_VIDEO_LEGACY_MAX_FRAMES = 12;

  get hasModel(): boolean {
    return this.MEDIA_VIDEO_MODEL.toLowerCase() !== NO_MODEL;
  }
}
