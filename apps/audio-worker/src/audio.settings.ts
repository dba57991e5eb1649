import { Setting } from '@cis/runtime';

export class AudioSettings {
  @Setting.integer('The largest audio file.')
  MEDIA_AUDIO_MAX_BYTES = 134_217_728;
}
