import type { FlowRunRequest, ReportOutput } from '@cis/contracts';
import { DAILY_FLOW, type Flow, TRIAGE_FLOW } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { startSystem, type TestSystem, waitFor } from '@cis/e2e';
import { mediaDay, REPORT_APPS, reportOf, runDay, sendDay } from '@cis/e2e/media';
import { aNotification } from '@cis/reports/testing';
import { MEDIA_ROUTES } from '@cis/workflows';
import { temporal } from '@temporalio/proto';

const ACTIVITY_QUEUE = temporal.api.enums.v1.TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY;

let system: TestSystem;

beforeAll(async () => {
  const env = { REPORT_SAFETY_NET: 'true', BROKER_KAFKA_MAX_POLL_RECORDS: '2' };
  system = await startSystem({ apps: REPORT_APPS, partitions: 1, env });
});
beforeEach(() => system.provider.reset());
afterAll(() => system.stop());

function requestOf(flow: Flow, day: number, earlier: ReportOutput[] = []): FlowRunRequest {
  const at = (date: number, hour: string) => `2026-06-${date}T${hour}:00:00-03:00`;
  return aRequest(
    {
      metadata: { window_start: at(day, '00'), window_end: at(day + 1, '00') },
      context: { prior_reports: earlier, watch: earlier.at(-1)?.watch },
      conversations: [aConversation('chat-1', [aMessage({ id: `m${day}`, timestamp: at(day, '09') })])],
    },
    { flow, settings: { country: 'AR' } },
  );
}

it('gives one new, then ongoing, then escalated, over a triage and three days', async () => {
  const reports: ReportOutput[] = [];
  for (const [flow, day, severity] of [
    [TRIAGE_FLOW, 15, 'high'],
    [DAILY_FLOW, 15, 'high'],
    [DAILY_FLOW, 16, 'medium'],
    [DAILY_FLOW, 17, 'critical'],
  ] as const) {
    const daily = flow === DAILY_FLOW && { conversations: [], watch: [{ chat: 'c1', sign: 'gifts' }] };
    const output = { summary: 'Hay algo que mirar.', notifications: [aNotification({ severity })], ...daily };
    await system.provider.behave({ rules: [{ action: 'output', output }] });
    reports.push((await runDay(system, requestOf(flow, day, reports))).output as ReportOutput);
  }

  const notifications = reports.flatMap((report) => report.notifications);
  expect(notifications.map(({ incident_status }) => incident_status)).toEqual([
    'new',
    'ongoing',
    'ongoing',
    'escalated',
  ]);
  expect(new Set(notifications.map(({ incident_id }) => incident_id)).size).toBe(1);
  expect(notifications.at(-1)?.resources).toMatchObject([{ phone: '911' }, { phone: '102' }]);
  expect(reports.at(-1)?.watch).toEqual([
    { sign: 'gifts', chat_id: 'chat-1', last_seen: '2026-06-17', days_seen: 3 },
  ]);
});

it('answers a triage while Daily requests hold every slot and more wait before it, and only once', async () => {
  await system.provider.behave({ rules: [{ action: 'hold', match: { schema: 'daily_report' } }] });
  for (let day = 0; day < 6; day++) await sendDay(system, requestOf(DAILY_FLOW, 15));
  await waitFor('both slots to be held', async () => (await system.provider.count()).held === 2);
  const requestId = await sendDay(system, requestOf(TRIAGE_FLOW, 15));
  const { run_id } = await reportOf(system, requestId);
  const { priority } = await system.temporal.workflow.getHandle(run_id).describe();
  expect(priority?.priorityKey).toBe(1);

  await system.provider.reset();
  await runDay(system, requestOf(DAILY_FLOW, 15));
  expect((await system.results()).filter(({ request_id }) => request_id === requestId)).toHaveLength(1);
});

// This leaves the system without a text worker, so it comes last.
it("hands out a triage's activity before a Daily's that has waited longer, on every queue", async () => {
  await system.app('text-worker').kill();
  const { workflowService, options } = system.temporal;
  const queues = [...new Set(Object.values(MEDIA_ROUTES).map(({ taskQueue }) => taskQueue))];
  const queueOf = (name: string) => ({ namespace: options.namespace, taskQueue: { name } });
  const media_url = 'http://127.0.0.1:1/never-fetched';
  const day = mediaDay([
    ...['audio', 'image', 'video', 'document'].map((type) => ({ type, media_url })),
    { type: 'text', text: media_url },
  ]);

  for (const [earlier, flow] of ([DAILY_FLOW, TRIAGE_FLOW] as const).entries()) {
    await sendDay(system, { ...day, flow, recipe: `${flow}-all-media` });
    for (const name of queues) {
      await waitFor(`a task of ${flow} on ${name}`, async () => {
        const asked = { ...queueOf(name), taskQueueType: ACTIVITY_QUEUE, reportStats: true };
        const { stats } = await workflowService.describeTaskQueue(asked);
        return Number(stats?.approximateBacklogCount) > earlier;
      });
    }
  }

  const firsts = await system.temporal.withDeadline(Date.now() + 60_000, () =>
    Promise.all(queues.map((name) => workflowService.pollActivityTaskQueue(queueOf(name)))),
  );
  expect(firsts.map(({ priority }) => priority?.priorityKey)).toEqual([1, 1, 1, 1, 1]);
});
