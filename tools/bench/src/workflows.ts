import { proxyActivities } from '@temporalio/workflow';

const { askProvider } = proxyActivities<{ askProvider(request: unknown): Promise<unknown> }>({
  startToCloseTimeout: '4 minutes',
});

export function FloorWorkflow(request: unknown): Promise<unknown> {
  return askProvider(request);
}
