import { Capabilities } from './capabilities';
import { FeatureSettings } from './settings/feature.settings';
import { type Environment, loadSettings } from './settings/load-settings';
import { PrivacySettings } from './settings/privacy.settings';
import { TopicSettings } from './settings/topic.settings';

function manifestUnder(environment: Environment) {
  const read = loadSettings([FeatureSettings, PrivacySettings], environment);
  return new Capabilities(read(FeatureSettings), read(PrivacySettings), read(TopicSettings)).manifest;
}

describe('the capabilities manifest', () => {
  const plain = manifestUnder({});

  it('offers each contract with its preferred version first', () => {
    expect(plain.contracts).toMatchObject({
      identity: ['wardian-core-identity.v2', 'wardian-core-identity.v1'],
      media_identity: ['wardian.media-identity.v2'],
      media_results: ['wardian.media-results.v2'],
    });
  });

  it.each([
    [{}, [1]],
    [{ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: 'eu.runs.v2,eu.runs.v4' }, [4, 2]],
    [{ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC: 'runs' }, [5, 4, 3, 2, 1]],
    [{ FLOW_RUN_NEWEST_OFFERED_VERSION: '3' }, [3, 2, 1]],
  ])('offers under %j the flow runs %j', (environment, versions) => {
    expect(manifestUnder(environment).contracts.flow_runs).toEqual(
      versions.map((version) => `content-intelligence.flow-runs.v${version}`),
    );
  });

  it.each([
    ['conversation_memory', { CONVERSATION_MEMORY_V2_MODE: 'observe' }, 'conversation_memory.v2'],
    ['safe_failure', { SAFE_FAILURE_ENVELOPE_MODE: 'emit' }, 'wardian.safe-failure.v1'],
    ['artifact_refs', { FLOW_ARTIFACT_V2_EMIT_ENABLED: 'true' }, 'wardian.artifact-ref.v2'],
  ])('offers %s only under %j', (kind, environment, contract) => {
    expect([plain.contracts[kind], manifestUnder(environment).contracts[kind]]).toEqual([[], [contract]]);
  });

  it('announces the screen and the reasons for a review', () => {
    expect(plain.builtin_models).toEqual(['builtin/screen']);
    expect(plain.review_reasons).toContain('possible_home_concern');
  });

  it('announces triage, incidents, the watch list and crisis lines', () => {
    expect(plain).toMatchObject({
      flows: expect.arrayContaining(['urgent-triage-report']) as string[],
      incident_statuses: ['new', 'ongoing', 'escalated'],
      watch_signs: expect.arrayContaining(['secrecy', 'gifts']) as string[],
      crisis_resources: true,
    });
  });

  it('announces message details, and that invalid messages can be skipped', () => {
    expect(plain.contracts.message_details).toEqual(['wardian.message-details.v1']);
    expect(plain.invalid_messages).toEqual(['refuse', 'skip']);
  });

  it('says whether there is a fence, which leaves a frozen privacy request fresh', () => {
    const fenced = manifestUnder({ CONTROL_PLANE_FENCE_URL: 'https://cp.example/fence' });

    expect([plain, fenced].map(({ features }) => features.cancellation_fence)).toEqual([false, true]);
    expect(fenced.digest).not.toBe(plain.digest);
    expect(fenced.privacy).toEqual(plain.privacy);
  });

  it('opens Prompt Lab only with both switches', () => {
    const [dev, lab] = [{ DEV_MODE: 'true' }, { ENABLE_CIS_PROMPT_LAB: 'true' }];

    expect([dev, lab, { ...dev, ...lab }].map((each) => manifestUnder(each).features.prompt_lab)).toEqual([
      false,
      false,
      true,
    ]);
  });
});
