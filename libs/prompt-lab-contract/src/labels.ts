import { Closed, Field, OPTIONAL } from '@cis/contracts';
import type { Labels } from '@cis/evaluation';
import type { Operation } from './operation';

@Closed()
export class SnapshotLabels {
  @Field.count('Counts the saves. Send the one that you read, which is 0 before the first.')
  revision!: number;

  @Field.record(
    'As in an evaluation case, but evidence names a chat by its alias and a message by its `orden_chat`. Absent: the day has no labels.',
    OPTIONAL,
  )
  labels?: Labels;
}

const PATH = '/snapshots/{snapshot_id}/labels';

export const LABEL_OPERATIONS: Operation[] = [
  {
    method: 'get',
    path: PATH,
    operationId: 'getLabels',
    summary: 'Read what a report on a snapshot must find',
    answers: { 200: ['The latest labels.', SnapshotLabels] },
    problems: { 404: 'There is no such snapshot.' },
  },
  {
    method: 'put',
    path: PATH,
    operationId: 'saveLabels',
    summary: "Replace a snapshot's labels",
    body: SnapshotLabels,
    answers: { 200: ['They are saved.', SnapshotLabels] },
    problems: {
      404: 'There is no such snapshot.',
      409: 'Somebody saved a later revision, or the snapshot is pending or failed.',
    },
  },
];
