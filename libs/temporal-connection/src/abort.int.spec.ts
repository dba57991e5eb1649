import { randomUUID } from 'node:crypto';
import { getEventListeners } from 'node:events';
import { Client, Connection, isGrpcCancelledError } from '@temporalio/client';
import { withAbortSignal } from './abort';

const client = new Client({
  connection: Connection.lazy({ address: process.env.CIS_TEST_TEMPORAL_ADDRESS }),
});

afterAll(() => client.connection.close());

describe('calls under an abort signal', () => {
  it('leave nothing on the signal, whether they succeed or fail', async () => {
    const { signal } = new AbortController();
    await withAbortSignal(client, signal, () => client.workflowService.getSystemInfo({}));
    await expect(
      withAbortSignal(client, signal, () => client.workflow.getHandle(randomUUID()).describe()),
    ).rejects.toThrow();
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  it('end when it aborts', async () => {
    const stop = new AbortController();
    const failure = await withAbortSignal(client, stop.signal, () => {
      const poll = client.workflowService.pollActivityTaskQueue({
        namespace: 'default',
        taskQueue: { name: randomUUID() },
      });
      setImmediate(() => stop.abort());
      return poll;
    }).catch((error: unknown) => error);
    expect(isGrpcCancelledError(failure)).toBe(true);
  });
});
