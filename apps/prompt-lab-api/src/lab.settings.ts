import { ArtifactSettings } from '@cis/artifact-store';
import { MAX_WAIT_SECONDS } from '@cis/contracts';
import { FeatureSettings, Setting, type SettingsRule } from '@cis/runtime';

export class LabSettings {
  @Setting.choice('Where snapshots, prompt versions and runs are kept.', ['filesystem', 's3'])
  CIS_PROMPT_LAB_REPOSITORY: 'filesystem' | 's3' = 'filesystem';

  @Setting.text('The directory of a `filesystem` repository. It must outlast the process.')
  CIS_PROMPT_LAB_DIRECTORY?: string;

  @Setting.text('The bucket of an `s3` repository, in the artifact store. Default: FLOW_ARTIFACTS_BUCKET.')
  CIS_PROMPT_LAB_BUCKET?: string;

  @Setting.integer('The longest that one HTTP call waits for a preparation, which goes on regardless.', {
    max: MAX_WAIT_SECONDS,
  })
  CIS_PROMPT_LAB_RESULT_POLL_TIMEOUT_SECONDS = 60;

  @Setting.integer('The last deadline of a preparation, time spent waiting for a worker included.', {
    max: 86_400,
  })
  CIS_PROMPT_LAB_WORKFLOW_EXECUTION_TIMEOUT_SECONDS = 7200;

  @Setting.integer('How long after its submission a snapshot is purged, with its runs. Default: never.', {
    max: 36_500,
  })
  CIS_PROMPT_LAB_SNAPSHOT_LIFETIME_DAYS?: number;

  static readonly rules: SettingsRule = function* (read) {
    const lab = read(LabSettings);
    if (!read(FeatureSettings).promptLabEnabled)
      yield 'DEV_MODE and ENABLE_CIS_PROMPT_LAB must both be true for prompt-lab-api to run';
    if (!read(ArtifactSettings).configured)
      yield 'FLOW_ARTIFACTS_ENDPOINT and its credentials are required, also with a filesystem repository';
    if (lab.CIS_PROMPT_LAB_REPOSITORY === 'filesystem' && !lab.CIS_PROMPT_LAB_DIRECTORY)
      yield 'CIS_PROMPT_LAB_DIRECTORY is required, or else CIS_PROMPT_LAB_REPOSITORY=s3';
  };
}
