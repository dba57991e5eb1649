import { FlowRunEnvelope, MAX_WAIT_SECONDS } from '@cis/contracts';
import { ConversationList, MessagePage } from './conversations';
import { type Operation, PAGE_SIZE } from './operation';
import { ExampleList, Preview } from './previews';
import { Snapshot, SnapshotList, SnapshotProgress } from './snapshots';
import { ExportForm, ExportSurvey } from './whatsapp';

const wait = {
  description:
    'Seconds to wait for a final status, cut to CIS_PROMPT_LAB_RESULT_POLL_TIMEOUT_SECONDS. The preparation goes on afterwards.',
  schema: { type: 'number', minimum: 0, maximum: MAX_WAIT_SECONDS },
};
const RANGE = {
  offset: { description: 'How many to skip.', schema: { type: 'integer', minimum: 0 } },
  limit: { description: 'How many to give.', schema: { type: 'integer', minimum: 1, ...PAGE_SIZE } },
};
const OF_AN_ENVELOPE = {
  403: "The envelope is another tenant's, or its privacy demand cannot be met.",
  413: 'The envelope is too large.',
};
const OF_A_SNAPSHOT = { 404: 'This tenant has no such snapshot.' };
const OF_CONTENT = { ...OF_A_SNAPSHOT, 409: 'The snapshot is pending or failed.' };

export const SNAPSHOT_OPERATIONS: Operation[] = [
  {
    method: 'get',
    path: '/examples',
    operationId: 'listExamples',
    summary: 'List the example envelopes',
    answers: { 200: ['The examples.', ExampleList] },
  },
  {
    method: 'get',
    path: '/examples/{example_id}',
    operationId: 'getExample',
    summary: 'Read an example envelope',
    answers: { 200: ["The envelope, for the caller's tenant.", FlowRunEnvelope] },
    problems: { 404: 'There is no such example.' },
  },
  {
    method: 'post',
    path: '/whatsapp-exports',
    operationId: 'surveyExport',
    summary: 'Read the names and days of a WhatsApp export, and store nothing',
    form: ExportForm,
    answers: { 200: ['What it holds, or why it cannot be read.', ExportSurvey] },
    problems: { 413: 'The files are too large.' },
  },
  {
    method: 'post',
    path: '/previews',
    operationId: 'preview',
    summary: "Preview an envelope, or resolve the broker's PromptLabPreviewResultEnvelope",
    body: FlowRunEnvelope,
    form: ExportForm,
    answers: { 200: ['What a live run would send, with no media analysed.', Preview] },
    problems: OF_AN_ENVELOPE,
  },
  {
    method: 'post',
    path: '/snapshots',
    operationId: 'prepareSnapshot',
    summary: 'Prepare a snapshot, or join the one that this request has',
    query: {
      wait,
      version: {
        description:
          'A higher version prepares the same request again, and pays for its media again. `latest` is the highest so far.',
        schema: { anyOf: [{ type: 'integer', minimum: 1 }, { const: 'latest' }], default: 1 },
      },
    },
    body: FlowRunEnvelope,
    form: ExportForm,
    answers: { 200: ['It is final.', Snapshot], 202: ['It is pending.', Snapshot] },
    problems: OF_AN_ENVELOPE,
  },
  {
    method: 'get',
    path: '/snapshots',
    operationId: 'listSnapshots',
    summary: 'List snapshots',
    query: RANGE,
    answers: { 200: ['One page.', SnapshotList] },
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}',
    operationId: 'getSnapshot',
    summary: 'Read a snapshot',
    query: { wait },
    answers: { 200: ['Its summary.', Snapshot] },
    problems: OF_A_SNAPSHOT,
  },
  {
    method: 'delete',
    path: '/snapshots/{snapshot_id}',
    operationId: 'purgeSnapshot',
    summary: 'Purge a snapshot with its runs, its temporary objects and its workflow history',
    answers: { 202: ['It is gone, and its workflow is being cancelled.'], 204: ['It is gone.'] },
    problems: OF_A_SNAPSHOT,
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/progress',
    operationId: 'getProgress',
    summary: 'Follow a preparation, item by item',
    answers: { 200: ['The snapshot and its media items.', SnapshotProgress] },
    problems: OF_A_SNAPSHOT,
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/conversations',
    operationId: 'listConversations',
    summary: "List a snapshot's conversations",
    answers: { 200: ['All of them.', ConversationList] },
    problems: OF_CONTENT,
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/conversations/{conversation_index}/messages',
    operationId: 'listMessages',
    summary: 'Read a conversation with its derived media',
    query: RANGE,
    answers: { 200: ['One page.', MessagePage] },
    problems: OF_CONTENT,
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/preview',
    operationId: 'getSnapshotPreview',
    summary: "Read a snapshot's conversation documents and its Initial Report request",
    answers: { 200: ['As they were rendered under the pinned prompt.', Preview] },
    problems: OF_CONTENT,
  },
];
