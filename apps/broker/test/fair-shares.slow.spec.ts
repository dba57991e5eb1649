import { brokerRunId } from '@cis/canonicalization';
import { DAILY_FLOW, FLOWS } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { ControlPlane, type LoopbackServer, serveOnLoopback, startSystem, type TestSystem } from '@cis/e2e';
import { solidImage } from '@cis/e2e/media';

const SLOTS = 12;
const APPS = ['broker', 'orchestration-worker', 'text-worker', 'vision-worker'];

const stallingOn = ({ url }: LoopbackServer) => ({
  MEDIA_ALLOWED_PRIVATE_HOSTS: new URL(url).host,
  MEDIA_DOWNLOAD_STALL_SECONDS: '240',
  MEDIA_DOWNLOAD_TIMEOUT_SECONDS: '240',
});

describe("one tenant's runs", () => {
  let system: TestSystem;
  let cp: ControlPlane;
  let silentServer: LoopbackServer;

  function envelope(tenant_id: string, requestId: string, message: object = {}, more: object = {}) {
    const conversations = [aConversation('chat-1', [aMessage({ text: `note-${requestId}`, ...message })])];
    const request = { ...aRequest({ conversations }), ...more };
    return { ...cp.envelope({ version: 1, requestId, request }), tenant_id };
  }

  async function sendUntilQueued(sent: ReturnType<typeof envelope>): Promise<void> {
    await system.send(sent);
    const run = system.temporal.workflow.getHandle(brokerRunId(sent.tenant_id, sent.request_id));
    await system.waitFor('its report to be queued', async () => {
      const described = await run.describe().catch(() => undefined);
      return described?.raw.pendingActivities?.length;
    });
  }

  beforeAll(async () => {
    const photo = await solidImage('teal');
    silentServer = await serveOnLoopback(
      ({ url }, response) => url === '/answered.png' && response.end(photo),
    );
    system = await startSystem({
      apps: APPS,
      env: {
        REPORT_SAFETY_NET: 'true',
        BROKER_KAFKA_MAX_POLL_RECORDS: String(SLOTS),
        TEMPORAL_WORKER_MAX_CONCURRENT_ACTIVITIES: '1',
        ...stallingOn(silentServer),
      },
    });
    cp = new ControlPlane(system);
  });

  afterAll(async () => {
    silentServer.close();
    await system.stop();
  });

  it("take turns with another tenant's at a busy worker, and a past month goes last", async () => {
    await system.provider.behave({ rules: [{ action: 'hold', times: 1 }] });
    await sendUntilQueued(envelope('busy', 'first'));
    await system.provider.waitForRequests(1);
    const month = { flow: FLOWS.find((flow) => flow !== DAILY_FLOW) };
    await sendUntilQueued(envelope('new', 'month', {}, month));
    for (let day = 1; day <= 8; day++) await sendUntilQueued(envelope('busy', `day${day}`));
    await sendUntilQueued(envelope('quiet', 'quiet'));

    await system.provider.release();

    await system.waitForCommit();
    const calls = await system.provider.waitForRequests(11);
    const order = calls.map((call) => /note-(\w+)/.exec(JSON.stringify(call))?.[1]);
    expect(order.slice(0, 5)).toContain('quiet');
    expect(order.at(-1)).toBe('month');
  });

  it('leave the slots of the broker and of a worker to others while they wait for a silent media server', async () => {
    const picture = { type: 'image', media_url: `${silentServer.url}/picture.jpg` };
    for (let day = 0; day < SLOTS + 2; day++)
      await system.send(envelope('stalled', `stalled${day}`, picture, { recipe: `${DAILY_FLOW}-all-media` }));

    expect(await cp.ask(envelope('other', 'behind'))).toMatchObject({ status: 'completed' });
    const answered = { ...picture, media_url: `${silentServer.url}/answered.png` };
    const withPicture = envelope('other', 'picture', answered, { recipe: `${DAILY_FLOW}-all-media` });
    expect((await cp.ask(withPicture)).result).toMatchObject({ media_processed: [{ status: 'completed' }] });
    expect((await system.results()).filter(({ tenant_id }) => tenant_id === 'stalled')).toEqual([]);
  });
});

describe("one tenant's flood of days that wait for a silent media server", () => {
  it.each([
    ['every place for waiting records', { REPORT_SAFETY_NET: 'true', BROKER_KAFKA_MAX_WAITING_RECORDS: '2' }],
    ['every slot, without the safety net', { REPORT_SAFETY_NET: 'false' }],
  ])("is overtaken by another tenant's day, though it holds %s", async (_place, env) => {
    await using started = new AsyncDisposableStack();
    const silentServer = started.adopt(await serveOnLoopback(() => undefined), (server) => server.close());
    const system = started.use(
      await startSystem({
        apps: APPS,
        partitions: 1,
        env: { ...stallingOn(silentServer), BROKER_KAFKA_MAX_POLL_RECORDS: '2', ...env },
      }),
    );
    const cp = new ControlPlane(system);
    const picture = aMessage({ type: 'image', media_url: `${silentServer.url}/picture.jpg` });
    const request = {
      ...aRequest({ conversations: [aConversation('chat-1', [picture])] }),
      recipe: `${DAILY_FLOW}-all-media` as const,
    };
    for (let day = 0; day < 40; day++)
      await system.send({
        ...cp.envelope({ version: 1, requestId: `day${day}`, request }),
        tenant_id: 'stalled',
      });

    expect(await cp.ask(cp.envelope({ version: 1, requestId: 'other' }))).toMatchObject({
      status: 'completed',
    });
    expect(await system.results()).toHaveLength(1);
  });
});
