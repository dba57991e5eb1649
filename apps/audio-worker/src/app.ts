import { FfmpegModule, MediaModule } from '@cis/media';
import { MEDIA_ACTIVITY_SETTINGS, MediaActivityModule, storeUnlessAuditCopies } from '@cis/media-activity';
import type { AppDefinition } from '@cis/runtime';
import { SPEECH_SETTINGS, SpeechModule } from '@cis/speech';
import { TemporalWorkerModule, WORKER_SETTINGS } from '@cis/worker';
import { TASK_QUEUES } from '@cis/workflows';
import { Module } from '@nestjs/common';
import { AudioActivities } from './audio.activities';
import { AudioSettings } from './audio.settings';

@Module({
  imports: [
    TemporalWorkerModule.forQueue({ taskQueue: TASK_QUEUES.audio, defaultConcurrency: 16 }),
    MediaModule,
    MediaActivityModule,
    FfmpegModule,
    SpeechModule,
  ],
  providers: [AudioActivities],
})
class AudioWorkerModule {}

export const app: AppDefinition = {
  name: 'audio-worker',
  module: AudioWorkerModule,
  settings: [...WORKER_SETTINGS, ...MEDIA_ACTIVITY_SETTINGS, ...SPEECH_SETTINGS, AudioSettings],
  unused: storeUnlessAuditCopies,
};
