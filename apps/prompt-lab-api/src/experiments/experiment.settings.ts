import { Setting } from '@cis/runtime';

export class ExperimentSettings {
  @Setting.integer('How many runs of prompt versions call a model at once, in each replica.', { max: 64 })
  CIS_PROMPT_LAB_RUN_CONCURRENCY = 4;

  @Setting.integer('The longest that one run of a prompt version may take, once it has left the queue.', {
    min: 10,
    max: 86_400,
  })
  CIS_PROMPT_LAB_RUN_TIMEOUT_SECONDS = 240;

  @Setting.integer(
    'How long a replica may be silent before another, or its own next start, takes over its runs.',
    {
      min: 2,
      max: 3600,
    },
  )
  CIS_PROMPT_LAB_RUN_LEASE_SECONDS = 20;
}
