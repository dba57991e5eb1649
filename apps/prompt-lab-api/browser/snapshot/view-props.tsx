import type { Snapshot } from '@cis/prompt-lab-contract';
import type { Params } from '../shell/route';

export interface ViewProps {
  snapshot: Snapshot;
  params: Params;
}
