import { Setting } from '@cis/runtime';

/** The value of a model setting that says that no model reads this type. */
export const NO_MODEL = 'none';

export class VisionSettings {
  @Setting.text('The model that describes pictures, frames and scanned pages. `none` leaves them unanalysed.')
  MEDIA_VISION_MODEL = 'google/gemini-3.8-flash';
}
