import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { ControlPlane, runIdOf, startSystem, type TestSystem } from '@cis/e2e';

const APPS = ['broker', 'orchestration-worker', 'text-worker', 'analyze-api'];
const [MARKER, PHONE] = ['girasol violeta', '99 482 713'];
const TEXT = `${MARKER}, llamame al +598 ${PHONE}`;

const planted = (message: object = {}) =>
  aRequest({ conversations: [aConversation('chat-1', [aMessage({ text: TEXT, ...message })])] });
const leaksIn = (text: string) => [MARKER, PHONE].filter((secret) => text.includes(secret));

describe('a phrase and a phone number planted in a chat', () => {
  let system: TestSystem;
  let cp: ControlPlane;

  /** The history as the server stores it, with every payload's bytes read as text. */
  async function storedHistory(requestId: string): Promise<string> {
    const { history } = await system.temporal.workflowService.getWorkflowExecutionHistory({
      namespace: system.temporal.options.namespace,
      execution: { workflowId: runIdOf(requestId) },
    });
    return JSON.stringify(history, (key, value: unknown) =>
      key === 'data' && typeof value === 'string' ? Buffer.from(value, 'base64').toString() : value,
    );
  }

  /** A run that completes with a report quoting the chat, and one that fails on a provider error quoting it. */
  async function runBoth(prefix: string): Promise<string[]> {
    const output = { summary: TEXT, conversations: [], notifications: [] };
    await system.provider.behave({
      rules: [
        { action: 'output', output, times: 1 },
        { action: 'status', status: 400 },
      ],
    });
    const ids = [`${prefix}-completed`, `${prefix}-failed`];
    const statuses = [];
    for (const requestId of ids)
      statuses.push((await cp.ask(cp.envelope({ version: 3, requestId, request: planted() }))).status);
    expect(statuses).toEqual(['completed', 'failed']);
    return ids;
  }

  beforeAll(async () => {
    system = await startSystem({ apps: APPS, env: { LOG_LEVEL: 'debug', TEMPORAL_PAYLOAD_KEYS: undefined } });
    cp = new ControlPlane(system);
  });
  afterAll(() => system.stop());

  it('are found in the history with the codec off', async () => {
    for (const requestId of await runBoth('clear'))
      expect(leaksIn(await storedHistory(requestId))).toEqual([MARKER, PHONE]);
  });

  describe('with the codec on', () => {
    beforeAll(async () => {
      await Promise.all(APPS.map((name) => system.app(name).kill('SIGTERM')));
      await Promise.all(
        APPS.map((name) => system.app(name).restart({ TEMPORAL_PAYLOAD_KEYS: `key-1:${'k'.repeat(32)}` })),
      );
    });

    it('are in no history, whose failure messages are encrypted too', async () => {
      const histories = await Promise.all((await runBoth('sealed')).map(storedHistory));

      expect(histories.flatMap(leaksIn)).toEqual([]);
      expect(histories[1]).toContain('"message":"Encoded failure"');
      // Temporal has to read a search attribute, so the tenant's digest is each history's one payload in the clear.
      for (const history of histories) {
        const [, ...inTheClear] = history.split(Buffer.from('json/plain').toString('base64'));
        expect(inTheClear).toEqual([expect.stringMatching(/^[^}]{0,64}},"data":"\\"[0-9a-f]{16}\\""/)]);
      }
    });

    it('leave an unencrypted run readable', async () => {
      expect(
        await cp.ask(cp.envelope({ version: 3, requestId: 'clear-completed', request: planted() })),
      ).toMatchObject({ status: 'completed' });
    });

    it('are in no log line, metric or diagnostic, whatever was refused', async () => {
      const refused = [
        planted({ timestamp: TEXT }),
        planted({ sender: { role: TEXT } }),
        { ...planted(), flow: TEXT },
      ];
      for (const [index, payload] of refused.entries()) {
        await system.send({ ...cp.envelope({ version: 1, requestId: `refused-${index}` }), payload });
        await system.app('analyze-api').fetch('/analyze', { json: payload });
      }
      await system.send(`{"text": ${TEXT}}`);
      await system.send({ ...cp.envelope({ version: 1, requestId: 'version' }), contract_version: TEXT });
      await system.app('analyze-api').fetch(`/runs/${TEXT}%`);
      await system.waitForCommit();

      const metrics = await Promise.all(
        APPS.map(async (name) => (await system.app(name).fetch('/metrics')).text()),
      );
      const failures = (await system.results()).filter(({ status }) => status === 'failed');
      const details = (await system.deadLetters()).map(({ error, details }) => ({ error, details }));
      const diagnostics = await system.diagnostics();
      expect([details.length, diagnostics.length]).toEqual([5, 2]);
      expect(
        leaksIn(
          [
            ...APPS.map((name) => system.app(name).output()),
            ...metrics,
            JSON.stringify([diagnostics, failures, details]),
          ].join(),
        ),
      ).toEqual([]);
    });

    it('reach the model with the number masked', async () => {
      expect(leaksIn(JSON.stringify(await system.provider.requests()))).toEqual([MARKER]);
    });
  });
});
