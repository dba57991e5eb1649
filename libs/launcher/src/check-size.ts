import type { AdmittedRequest, PrivacyDecision } from '@cis/contracts';
import { FeatureSettings, type SettingsReader } from '@cis/runtime';
import { LauncherSettings } from './launcher.settings';
import type { RunAddress } from './run';
import { chooseSplit } from './split/choose-split';
import { SplitSettings } from './split/split.settings';
import { runFrame } from './workflow-planner';

/** The launcher's verdict on a request's size, with no I/O: it throws the refusal, or tells whether it would split. */
export function checkSize(
  launch: RunAddress & { privacy: PrivacyDecision },
  request: AdmittedRequest,
  read: SettingsReader,
): { partitions: number | undefined } {
  const [launcher, split] = [read(LauncherSettings), read(SplitSettings)];
  const frame = runFrame({ ...launch, facts: request }, launcher, split, read(FeatureSettings));
  const plan = chooseSplit({ ...frame, request }, launcher.TEMPORAL_WORKFLOW_INPUT_SAFE_BYTES, split);
  return { partitions: plan?.partitions.length };
}
