import { proxyActivities } from '@temporalio/workflow';

const { askProvider } = proxyActivities<{ askProvider(request: unknown): Promise<unknown> }>({
  // An overloaded Temporal can lose a task on its way to the worker, and only this timeout brings it back.
  startToCloseTimeout: '10 seconds',
});

export function FloorWorkflow(request: unknown): Promise<unknown> {
  return askProvider(request);
}
