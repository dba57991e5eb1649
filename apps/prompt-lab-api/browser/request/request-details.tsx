import type { ModelRequestPreview, TextSizeList } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { useMemo, useState } from 'preact/hooks';
import { call } from '../api/client';
import { Button, Segments } from '../ui/controls';
import { download } from '../ui/download';
import { formatBytes, formatCount } from '../ui/format';
import { Empty, Failure } from '../ui/states';
import { Text } from '../ui/text';
import { VirtualList } from '../ui/virtual-list';
import { blocksOf } from './text-blocks';

const ROLE_NAMES = { system: 'System message', user: 'User message' };
const SCHEMA = 'Answer schema';

function Size({ label, size }: { label: string; size: TextSizeList['sizes'][number] | undefined }) {
  return (
    <div class="card stat">
      <dt>{label}</dt>
      <dd>
        <strong>{size ? formatCount(size.tokens) : '…'}</strong> tokens
        <small>{size ? formatBytes(size.bytes) : 'counting'}</small>
      </dd>
    </div>
  );
}

function Parameters({ request: { prompt_version, model_parameters } }: { request: ModelRequestPreview }) {
  return (
    <p class="muted">
      Prompt <code>{prompt_version}</code>
      {model_parameters && (
        <>
          {' · '}model <code>{model_parameters.model}</code> · temperature{' '}
          {model_parameters.temperature ?? 'not set'} · answers of at most{' '}
          {formatCount(model_parameters.max_output_tokens)} tokens
        </>
      )}
      . Counted in <code>o200k_base</code>; a model’s own count differs somewhat.
    </p>
  );
}

interface Props {
  cacheKey: readonly unknown[];
  /** A download's name begins with this. */
  fileStem: string;
}

function Request({ request, cacheKey, fileStem }: Props & { request: ModelRequestPreview }) {
  const { messages, response_schema } = request;
  const labels = [...messages.map(({ role }) => ROLE_NAMES[role]), SCHEMA];
  const [part, setPart] = useState(ROLE_NAMES.user);
  const content = messages[labels.indexOf(part)]?.content ?? JSON.stringify(response_schema.schema, null, 2);
  const blocks = useMemo(() => blocksOf(content), [content]);
  const {
    data: sizes,
    error,
    refetch,
  } = useQuery({
    queryKey: [...cacheKey, 'sizes'],
    staleTime: Infinity,
    async queryFn({ signal }) {
      const texts = [...messages.map((message) => message.content), JSON.stringify(response_schema.schema)];
      return (await call<TextSizeList>('/text-sizes', { method: 'POST', body: { texts }, signal })).sizes;
    },
  });
  const total = sizes?.reduce((sum, size) => ({
    tokens: sum.tokens + size.tokens,
    bytes: sum.bytes + size.bytes,
  }));

  return (
    <>
      <Failure title="Could not count the tokens" error={error} retry={() => void refetch()} />
      {!error && (
        <dl class="stats">
          <Size label="Whole request" size={total} />
          {labels.map((label, index) => (
            <Size label={label} size={sizes?.[index]} />
          ))}
        </dl>
      )}
      <Parameters request={request} />
      <div class="card fill request-text">
        <div class="row spread toolbar">
          <Segments
            label="Part of the request"
            value={part}
            options={labels.map((label) => [label, label])}
            onChange={setPart}
          />
          <Button
            onClick={() => download(`${fileStem}-request.json`, new Blob([JSON.stringify(request, null, 2)]))}
          >
            Download the request
          </Button>
        </div>
        <VirtualList
          key={part}
          class="code"
          label={`Text of the ${part.toLowerCase()}`}
          items={blocks}
          estimatedHeightPx={21}
        >
          {(block) => <Text>{block}</Text>}
        </VirtualList>
      </div>
    </>
  );
}

export function RequestDetails({
  requests: [request],
  ...props
}: Props & { requests: ModelRequestPreview[] }) {
  if (request) return <Request request={request} {...props} />;
  return (
    <Empty title="No model would be called">
      <p>No message lies inside the period, so the report is “no activity”.</p>
    </Empty>
  );
}
