import { Field, ModelUsage, OPTIONAL } from '@cis/contracts';
import { type Flow, FLOWS, MEDIA_TYPES, type MediaType } from '@cis/contracts/core';

const SNAPSHOT_STATUSES = ['pending', 'ready', 'degraded', 'failed'] as const;
export type SnapshotStatus = (typeof SNAPSHOT_STATUSES)[number];

const MEDIA_STATUSES = ['waiting', 'running', 'completed', 'partial', 'failed'] as const;

export class SnapshotCounts {
  @Field.count('Conversations, empty ones included.')
  conversations!: number;

  @Field.count('Messages.')
  messages!: number;

  @Field.count('Messages with a file or a link to analyse.')
  media_items!: number;
}

export class SnapshotIssue {
  @Field.text('A code from the error catalogue.')
  error_code!: string;

  @Field.count('The media items that have it.')
  count!: number;
}

/** A snapshot's record names the child, and holds nothing of the chats. */
export class Snapshot {
  @Field.id('Derived from the tenant, the normalized request and the version. Also the preparation id.')
  snapshot_id!: string;

  @Field.count('Counts the preparations of one request, from 1.')
  version!: number;

  @Field.choice(
    'All but `pending` are final. `degraded` is usable, with some media unread.',
    SNAPSHOT_STATUSES,
  )
  status!: SnapshotStatus;

  @Field.id("The envelope's tenant.")
  tenant_id!: string;

  @Field.id('The request id of the envelope that it was first prepared from.')
  request_id!: string;

  @Field.choice('The flow that the envelope asked for.', FLOWS)
  source_flow!: Flow;

  @Field.text("The child's name, or else the child's id.", OPTIONAL)
  child?: string;

  @Field.texts("The first and the last date that it covers, on the child's clock.", OPTIONAL)
  dates?: string[];

  @Field.text('The language of its reports, such as `es`.', OPTIONAL)
  language?: string;

  @Field.flag('It is one of the invented days that ship with CIS, and is listed only in sets.', OPTIONAL)
  shipped?: boolean;

  @Field.timestamp('When it will be purged, if snapshots have a lifetime.', OPTIONAL)
  expires_at?: string;

  @Field.timestamp('When it was submitted.')
  created_at!: string;

  @Field.timestamp('When it became final.', OPTIONAL)
  finished_at?: string;

  @Field.object('Its size.', SnapshotCounts)
  counts!: SnapshotCounts;

  @Field.count('Always 0: a preparation writes no report.')
  report_model_calls!: number;

  @Field.object('What its media cost.', ModelUsage, OPTIONAL)
  media_usage?: ModelUsage;

  @Field.objects('Why it is degraded: the 20 most frequent codes at most.', SnapshotIssue, OPTIONAL)
  issues?: SnapshotIssue[];

  @Field.text('Why it failed: a code from the error catalogue.', OPTIONAL)
  error?: string;

  @Field.text("The catalogue's sentence for that code.", OPTIONAL)
  error_detail?: string;
}

export class SnapshotList {
  @Field.objects('The newest first.', Snapshot)
  snapshots!: Snapshot[];

  @Field.count('How many there are in all.')
  total!: number;
}

export class MediaItemProgress {
  @Field.count("The conversation's 0-based place in the request.")
  conversation_index!: number;

  @Field.count("The message's 1-based place in its conversation.")
  orden_chat!: number;

  @Field.choice('What is analysed.', MEDIA_TYPES)
  media_type!: MediaType;

  @Field.choice('`running` includes the wait for a worker. `partial`: some of it is unread.', MEDIA_STATUSES)
  status!: (typeof MEDIA_STATUSES)[number];

  @Field.text('Why it failed, or a part of it.', OPTIONAL)
  error_code?: string;
}

export class SnapshotProgress {
  @Field.object('The snapshot as it is now.', Snapshot)
  snapshot!: Snapshot;

  @Field.objects(
    'In the order of the request. Absent for a failed snapshot, and while no worker answers.',
    MediaItemProgress,
    OPTIONAL,
  )
  media?: MediaItemProgress[];
}
