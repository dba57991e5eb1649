import type {
  ConversationList,
  ConversationSummary,
  ExampleList,
  ExperimentRun,
  ExperimentRunList,
  MessagePage,
  ModelRequestList,
  PromptVersionList,
  SetDetails,
  SetList,
  SetProgress,
  ShippedDayList,
  SnapshotLabels,
  SnapshotList,
  SnapshotProgress,
} from '@cis/prompt-lab-contract';
import { infiniteQueryOptions, queryOptions } from '@tanstack/preact-query';
import { call, setPath, snapshotPath } from './client';

const POLL_MS = 700;
const LIST_POLL_MS = 2000;
/** Somebody else may start runs. */
const IDLE_POLL_MS = 10_000;
const SNAPSHOTS_A_PAGE = 30;
const MESSAGES_A_PAGE = 1000;
/** A snapshot's content never changes. */
const FIXED = { staleTime: Infinity };

export const isUnfinished = ({ status }: ExperimentRun) => status === 'queued' || status === 'running';

/** All that is known of a snapshot is below this key, so that a purge can drop it at once. */
export const snapshotKey = (snapshotId: string) => ['snapshot', snapshotId];

export const examplesQuery = queryOptions({
  ...FIXED,
  queryKey: ['examples'],
  queryFn: async () => (await call<ExampleList>('/examples')).examples,
});

export const versionsQuery = queryOptions({
  queryKey: ['versions'],
  async queryFn() {
    const { versions, baselines = [] } = await call<PromptVersionList>('/versions');
    return [...versions, ...baselines];
  },
});

export const snapshotsQuery = infiniteQueryOptions({
  queryKey: ['snapshots'],
  queryFn: ({ pageParam }) => call<SnapshotList>(`/snapshots?offset=${pageParam}&limit=${SNAPSHOTS_A_PAGE}`),
  initialPageParam: 0,
  getNextPageParam: ({ total }, _pages, offset) =>
    offset + SNAPSHOTS_A_PAGE < total ? offset + SNAPSHOTS_A_PAGE : undefined,
  refetchInterval: ({ state }) =>
    state.data?.pages.some(({ snapshots }) => snapshots.some(({ status }) => status === 'pending'))
      ? LIST_POLL_MS
      : false,
});

export const progressQuery = (snapshotId: string) =>
  queryOptions({
    queryKey: [...snapshotKey(snapshotId), 'progress'],
    queryFn: () => call<SnapshotProgress>(`${snapshotPath(snapshotId)}/progress`),
    refetchInterval: ({ state }) => (state.data?.snapshot.status === 'pending' ? POLL_MS : false),
  });

export const conversationsQuery = (snapshotId: string) =>
  queryOptions({
    ...FIXED,
    queryKey: [...snapshotKey(snapshotId), 'conversations'],
    queryFn: async () =>
      (await call<ConversationList>(`${snapshotPath(snapshotId)}/conversations`)).conversations,
  });

/** Loads a whole conversation, so that it can be searched. */
export async function fetchMessages(
  snapshotId: string,
  { conversation_index, messages }: ConversationSummary,
) {
  const path = `${snapshotPath(snapshotId)}/conversations/${conversation_index}/messages`;
  const pages = Array.from({ length: Math.ceil(messages / MESSAGES_A_PAGE) }, (_, page) =>
    call<MessagePage>(`${path}?offset=${page * MESSAGES_A_PAGE}&limit=${MESSAGES_A_PAGE}`),
  );
  return (await Promise.all(pages)).flatMap((page) => page.messages);
}

export const labelsQuery = (snapshotId: string) =>
  queryOptions({
    queryKey: [...snapshotKey(snapshotId), 'labels'],
    queryFn: () => call<SnapshotLabels>(`${snapshotPath(snapshotId)}/labels`),
  });

export const requestsQuery = (snapshotId: string, versionId: string | undefined) =>
  queryOptions({
    ...FIXED,
    queryKey: [...snapshotKey(snapshotId), 'requests', versionId],
    async queryFn() {
      const query = versionId ? `?version_id=${encodeURIComponent(versionId)}` : '';
      return (await call<ModelRequestList>(`${snapshotPath(snapshotId)}/requests${query}`)).requests;
    },
  });

export const runsQuery = (snapshotId: string) =>
  queryOptions({
    queryKey: [...snapshotKey(snapshotId), 'runs'],
    queryFn: async () => (await call<ExperimentRunList>(`${snapshotPath(snapshotId)}/runs`)).runs,
    refetchInterval: ({ state }) => (state.data?.some(isUnfinished) ? POLL_MS : IDLE_POLL_MS),
  });

/** All that is known of sets is below this key. */
export const SETS = { queryKey: ['sets'] };

export const setsQuery = queryOptions({
  queryKey: [...SETS.queryKey, 'list'],
  queryFn: async () => (await call<SetList>('/sets')).sets,
});

export const setQuery = (setId: string) =>
  queryOptions({
    queryKey: [...SETS.queryKey, setId, 'days'],
    queryFn: () => call<SetDetails>(setPath(setId)),
  });

export const setProgressQuery = (setId: string) =>
  queryOptions({
    queryKey: [...SETS.queryKey, setId, 'progress'],
    queryFn: async () => (await call<SetProgress>(`${setPath(setId)}/runs`)).batches,
    refetchInterval: ({ state }) => (state.data?.length ? POLL_MS : IDLE_POLL_MS),
  });

export const shippedDaysQuery = queryOptions({
  ...FIXED,
  queryKey: ['shipped-days'],
  queryFn: async () => (await call<ShippedDayList>('/shipped-days')).days,
});
