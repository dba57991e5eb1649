import { SCREEN_MODEL } from '@cis/contracts';
import { sumUsage } from '@cis/contracts/core';
import type { PromptVersion, SetEstimate, VersionEstimate } from '@cis/prompt-lab-contract';
import { instructionsOf } from '@cis/reports';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { PromptVersions } from '../experiments/prompt-versions';
import { measureTexts } from '../experiments/text-sizes';
import { Snapshots } from '../snapshots/snapshots';
import type { DayWithRuns } from './answers';
import { ModelPrices } from './model-prices';

const ASSUMED_OUTPUT_TOKENS = 1000;
/** Texts are counted in lots of about this many characters, so that a set of large days is never in memory at once. */
const LOT_CHARACTERS = 8_000_000;

function instructionsText({ flow, prompt_text }: PromptVersion): string {
  const { system, schema } = instructionsOf(flow, undefined, { promptText: prompt_text });
  return system + JSON.stringify(schema.jsonSchema);
}

/** Estimates an order from its tokens, at the provider's list price or else at what the model has cost so far. */
@Injectable()
export class CostEstimates {
  /** By the id of a snapshot or a version. Neither ever changes. */
  private readonly tokens = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly snapshots: Snapshots,
    private readonly versions: PromptVersions,
    private readonly prices: ModelPrices,
  ) {}

  async of(
    versions: PromptVersion[],
    days: DayWithRuns[],
    isDue: (version: PromptVersion, day: DayWithRuns) => boolean,
    signal: AbortSignal,
  ): Promise<SetEstimate> {
    await this.count(versions, days, signal);
    const known = (await this.versions.list(undefined)).versions;
    const estimates = versions.map(async (version): Promise<VersionEstimate> => {
      const { version_id, model, max_output_tokens } = version;
      const due = days.filter((day) => isDue(version, day));
      const runs = due.length;
      if (model === SCREEN_MODEL)
        return { version_id, runs, input_tokens: 0, output_tokens: 0, cost: 0, priced_by: 'free' };

      const alike = new Set(known.filter((other) => other.model === model).map((other) => other.version_id));
      const earlier = days.flatMap((day) => day.runs).filter((run) => alike.has(run.version_id) && run.usage);
      const spent = sumUsage(earlier.map(({ usage }) => usage));
      const answerTokens =
        earlier.length > 0 ? spent.completion_tokens / earlier.length : ASSUMED_OUTPUT_TOKENS;
      const tokensOf = (id: string) => this.tokens.get(id) ?? 0;
      const input_tokens = due.reduce(
        (sum, { snapshot }) => sum + tokensOf(version_id) + tokensOf(snapshot.snapshot_id),
        0,
      );
      const output_tokens = Math.round(Math.min(answerTokens, max_output_tokens) * runs);
      const size = { version_id, runs, input_tokens, output_tokens };

      const price = await this.prices.of(model);
      if (price)
        return {
          ...size,
          cost: input_tokens * price.input + output_tokens * price.output,
          priced_by: 'provider',
        };
      const rate = spent.cost / (spent.prompt_tokens + spent.completion_tokens);
      return rate > 0
        ? { ...size, cost: (input_tokens + output_tokens) * rate, priced_by: 'earlier_runs' }
        : size;
    });
    return { versions: await Promise.all(estimates) };
  }

  /** A day is counted as it was prepared. Under another flow its message differs by a few tokens. */
  private async count(versions: PromptVersion[], days: DayWithRuns[], signal: AbortSignal): Promise<void> {
    const uncounted = versions.filter(({ version_id }) => !this.tokens.has(version_id));
    const lot = new Map(uncounted.map((version) => [version.version_id, instructionsText(version)]));
    const flush = async () => {
      const sizes = lot.size > 0 ? await measureTexts([...lot.values()], signal) : [];
      for (const [index, id] of [...lot.keys()].entries()) this.tokens.set(id, sizes[index]?.tokens);
      lot.clear();
    };
    for (const { snapshot_id } of days.map(({ snapshot }) => snapshot)) {
      if (this.tokens.has(snapshot_id)) continue;
      const { preview } = await this.snapshots.content(snapshot_id, undefined);
      lot.set(snapshot_id, preview.requests[0]?.messages.at(-1)?.content ?? '');
      if ([...lot.values()].reduce((sum, text) => sum + text.length, 0) > LOT_CHARACTERS) await flush();
    }
    await flush();
  }
}
