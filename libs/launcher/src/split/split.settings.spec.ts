import { loadSettings } from '@cis/runtime';
import { LAUNCHER_SETTINGS } from '../launcher.module';

const SPLITTING = {
  REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'true',
  FLOW_ARTIFACT_V2_EMIT_ENABLED: 'true',
  FLOW_ARTIFACT_SIGNING_KEYS: 'k:a-secret-0123456789-0123456789-0123456789',
  FLOW_ARTIFACTS_ENDPOINT: 'http://store.invalid',
  FLOW_ARTIFACTS_ACCESS_KEY_ID: 'id',
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'secret',
};
const loading = (changes: object) => () => loadSettings(LAUNCHER_SETTINGS, { ...SPLITTING, ...changes });

describe("the launcher's split guardrails", () => {
  it('pass at the defaults', () => {
    expect(loading({})).not.toThrow();
  });

  it('do not bind the execution timeout while the flag is off', () => {
    const changes = {
      REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'false',
      REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS: '60',
    };
    expect(loading(changes)).not.toThrow();
  });

  it.each([
    [{ REPORT_TEMPORAL_AUTOSPLIT_FLOWS: 'inter-week-report' }, 'REPORT_TEMPORAL_AUTOSPLIT_FLOWS may only'],
    [
      { REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS: '3600' },
      'EXECUTION_TIMEOUT_SECONDS must be at least 41481',
    ],
    [{ REPORT_SPLIT_MAX_PARALLEL_PARTITIONS: '4' }, 'EXECUTION_TIMEOUT_SECONDS must be at least'],
    [{ REPORT_SPLIT_MAX_PARTITIONS: '400' }, 'EXECUTION_TIMEOUT_SECONDS must be at least'],
    [{ REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS: '9000' }, 'EXECUTION_TIMEOUT_SECONDS must be at least'],
    [{ REPORT_SPLIT_PREPARE_ACTIVITY_TIMEOUT_SECONDS: '3000' }, 'EXECUTION_TIMEOUT_SECONDS must be at least'],
    [
      { FLOW_ARTIFACT_REF_TTL_SECONDS: '86400', REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS: '86000' },
      'FLOW_ARTIFACT_REF_TTL_SECONDS must outlive the 900 s preflight',
    ],
    [
      { REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS: '700000', FLOW_ARTIFACT_V2_EMIT_ENABLED: 'false' },
      'REPORT_SPLIT_ARTIFACT_RETENTION_DAYS must outlive the 900 s preflight',
    ],
    [{ FLOW_ARTIFACTS_TIMEOUT_SECONDS: '40' }, 'FLOW_ARTIFACTS_TIMEOUT_SECONDS must be under 40'],
  ])('refuse %j', (changes, problem) => {
    expect(loading(changes)).toThrow(problem);
  });
});
