import type { ModelUsage } from '../results/model-trace';

export function sumUsage(usages: Iterable<ModelUsage | undefined>): ModelUsage {
  const total = { calls: 0, prompt_tokens: 0, completion_tokens: 0, cost: 0 };
  for (const usage of usages) {
    total.calls += usage?.calls ?? 0;
    total.prompt_tokens += usage?.prompt_tokens ?? 0;
    total.completion_tokens += usage?.completion_tokens ?? 0;
    total.cost += usage?.cost ?? 0;
  }
  return total;
}
