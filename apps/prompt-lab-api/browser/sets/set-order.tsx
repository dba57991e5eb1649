import type { PromptVersion, SetEstimate, SetRunOrder, VersionEstimate } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { call, setPath } from '../api/client';
import { setProgressQuery } from '../api/queries';
import { refresh } from '../api/session';
import { useStart } from '../runs/orders';
import { Button, Check } from '../ui/controls';
import { counted, formatCost, formatCount } from '../ui/format';
import { versionName } from '../ui/names';
import { Failure, Loaded } from '../ui/states';
import { Text } from '../ui/text';

const PRICES = {
  provider: 'at the provider’s list price',
  earlier_runs: 'at what this model has cost so far',
};

function estimateInWords({ runs, input_tokens, output_tokens, cost, priced_by }: VersionEstimate): string {
  if (runs === 0) return 'Every day is answered, or under way.';
  if (priced_by === 'free') return `${counted(runs, 'run')}, free of charge.`;
  const size = `${counted(runs, 'run')}, about ${formatCount(input_tokens)} tokens in and ${formatCount(output_tokens)} out`;
  return cost !== undefined && priced_by
    ? `${size}: ${formatCost(cost)} ${PRICES[priced_by]}.`
    : `${size}. The provider lists no price for this model.`;
}

function totalInWords(estimates: VersionEstimate[]): string {
  const due = estimates.filter(({ runs }) => runs > 0);
  const total = due.reduce((sum, { cost = 0 }) => sum + cost, 0);
  if (due.every(({ cost }) => cost !== undefined))
    return total > 0 ? `About ${formatCost(total)} in all` : 'Nothing to pay';
  return total > 0 ? `More than ${formatCost(total)} in all` : 'The cost is not known';
}

/** Shows what an order would cost, and only then offers to start it. */
export function SetOrder({
  setId,
  versions,
  close,
}: {
  setId: string;
  versions: PromptVersion[];
  close: () => void;
}) {
  const [again, setAgain] = useState(false);
  const order: SetRunOrder = { version_ids: versions.map(({ version_id }) => version_id), again };
  const query = useQuery({
    queryKey: ['estimate', setId, order],
    queryFn: ({ signal }) =>
      call<SetEstimate>(`${setPath(setId)}/estimate`, { method: 'POST', body: order, signal }),
    gcTime: 0,
  });
  const start = useStart(setPath(setId), () => refresh(setProgressQuery(setId)));
  const runs = query.data?.versions.reduce((sum, estimate) => sum + estimate.runs, 0) ?? 0;
  return (
    <>
      <Loaded query={query} what="the estimate">
        {({ versions: estimates }) => (
          <>
            <dl class="stack tight">
              {estimates.map((estimate, index) => (
                <div>
                  <dt>
                    <strong>
                      <Text>{versionName(versions[index])}</Text>
                    </strong>
                  </dt>
                  <dd>{estimateInWords(estimate)}</dd>
                </div>
              ))}
            </dl>
            <p>
              <strong>{totalInWords(estimates)}.</strong>{' '}
              <span class="muted">Corrections and a model’s reasoning can add to an estimate.</span>
            </p>
          </>
        )}
      </Loaded>
      <Check checked={again} onChange={setAgain}>
        Also run the days that are already answered
      </Check>
      <Failure title="The runs were not started" error={start.error} />
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Button
          look="primary"
          unavailable={runs === 0}
          busy={start.isPending}
          onClick={() => start.mutate(order, { onSuccess: () => close() })}
        >
          Start {query.data ? counted(runs, 'run') : 'runs'}
        </Button>
      </div>
    </>
  );
}
