import { Setting } from '@cis/runtime';
import { TemporalSettings } from '@cis/temporal-connection';

export const MAX_RETRY_DELAY_SECONDS = 120;

export class WorkerSettings {
  @Setting.integer('Activities that one worker runs at once. Each app has its own default.')
  TEMPORAL_WORKER_MAX_CONCURRENT_ACTIVITIES?: number;

  @Setting.integer(
    'How long a stopping worker lets running activities finish. Default: the longest that its app runs.',
  )
  TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS?: number;

  @Setting.decimal(
    "Activities that start each second on this app's queue, across all replicas: a provider's rate limit.",
    { min: 0.001 },
  )
  TEMPORAL_TASK_QUEUE_ACTIVITIES_PER_SECOND?: number;

  @Setting.integer(
    'The least wait before the next attempt of an activity that was throttled, or found the store away.',
    {
      min: 0,
      max: MAX_RETRY_DELAY_SECONDS,
    },
  )
  TEMPORAL_THROTTLED_RETRY_DELAY_SECONDS = 30;
}

export const WORKER_SETTINGS = [TemporalSettings, WorkerSettings];
