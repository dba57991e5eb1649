import { Setting } from '@cis/runtime';

export class ExperimentSettings {
  @Setting.integer('How many runs of prompt versions call a model at once.', { max: 64 })
  CIS_PROMPT_LAB_RUN_CONCURRENCY = 4;

  @Setting.integer('The longest that one run of a prompt version may take, once it has left the queue.', {
    min: 10,
    max: 86_400,
  })
  CIS_PROMPT_LAB_RUN_TIMEOUT_SECONDS = 240;
}
