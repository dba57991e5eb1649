import { IntentSettings } from '@cis/admission';
import { ArtifactSettings } from '@cis/artifact-store';
import {
  FeatureSettings,
  loadSettings,
  offeredVersions,
  type SettingsReader,
  TopicSettings,
} from '@cis/runtime';
import { createTemporalClient, TemporalSettings } from '@cis/temporal-connection';
import { causeOf } from '../explain';
import { commandLine } from '../invocation';
import { within } from '../servers/deadline';
import { howToName } from '../settings/find-settings';
import { type DoctorContext, failed, type Finding, ok, warning } from './finding';
import { type Keyrings, type MissingKey, missingKeysOf } from './missing-keys';
import { RetainedRuns } from './retained-runs';

const CONSEQUENCES: Record<keyof Keyrings, string> = {
  TEMPORAL_PAYLOAD_KEYS: 'Without it they cannot be read, and an open one cannot go on.',
  FLOW_ARTIFACT_SIGNING_KEYS: 'Without it their stored requests and results are refused.',
  FLOW_INTENT_KEYS: 'Without it a resent request is refused.',
};

function* unverifiableVersions(read: SettingsReader): Generator<Finding> {
  const offered = offeredVersions(read(FeatureSettings), read(TopicSettings));
  const signed = offered.filter(({ intent }) => intent === 'fingerprint').map(({ number }) => `v${number}`);
  if (signed.length === 0 || read(IntentSettings).FLOW_INTENT_KEYS) return;
  yield warning(
    `The manifest offers ${signed.join(' and ')}, which a broker refuses without FLOW_INTENT_KEYS`,
    'Give the brokers FLOW_INTENT_KEYS, or set FLOW_RUN_NEWEST_OFFERED_VERSION=2.',
  );
}

async function examine(runs: RetainedRuns, read: SettingsReader, { timeoutSeconds, apps }: DoctorContext) {
  const { TEMPORAL_PAYLOAD_KEYS, FLOW_IDEMPOTENCY_HORIZON_DAYS: horizonDays } = read(TemporalSettings);
  const keyrings: Keyrings = {
    TEMPORAL_PAYLOAD_KEYS,
    FLOW_ARTIFACT_SIGNING_KEYS: read(ArtifactSettings).FLOW_ARTIFACT_SIGNING_KEYS,
    FLOW_INTENT_KEYS: read(IntentSettings).FLOW_INTENT_KEYS,
  };
  const count = await within(timeoutSeconds, runs.count());
  const missing: MissingKey[] = [];
  let visited = 0;
  const visit = runs.visit(count, AbortSignal.timeout(timeoutSeconds * 1000), async (events) => {
    missing.push(...(await missingKeysOf(events, keyrings, horizonDays)));
    visited++;
  });
  const { complete } = await within(2 * timeoutSeconds, visit);

  const findings = [...Map.groupBy(missing, ({ keyring, id }) => `${keyring}:${id}`).values()].map(
    (needs) => {
      const { keyring, id } = needs[0] as MissingKey;
      // Every app has the payload keys, but one app's settings may rightly lack another keyring.
      const isAnotherApps = apps && keyring !== 'TEMPORAL_PAYLOAD_KEYS' && !keyrings[keyring];
      return (isAnotherApps ? warning : failed)(
        `${keyring} lacks the key ${id}, which ${complete ? '' : 'at least '}${needs.length} of the retained workflows need`,
        `Put it back, with its old secret, at the end of the keyring. ${CONSEQUENCES[keyring]}`,
      );
    },
  );
  if (complete)
    return findings.length > 0
      ? findings
      : [ok(`The keyrings hold every key that the ${visited} retained workflows need`)];
  const partial = warning(
    `Only ${visited} of ${count} retained workflows were read in time, spread over the whole retention`,
    `Before you remove a key, run without it: ${commandLine('doctor keys --timeout 1h')}`,
  );
  return [...findings, partial];
}

export async function checkKeys(context: DoctorContext): Promise<Finding[]> {
  const { variables } = context.found;
  if (!variables.TEMPORAL_ADDRESS) return [failed('TEMPORAL_ADDRESS is not set', howToName())];
  const read = loadSettings(
    [TemporalSettings, ArtifactSettings, IntentSettings, FeatureSettings, TopicSettings],
    variables,
  );
  const client = createTemporalClient(read(TemporalSettings));
  try {
    return [...unverifiableVersions(read), ...(await examine(new RetainedRuns(client), read, context))];
  } catch (error) {
    return [
      failed(
        `The list of retained workflows is unavailable (${causeOf(error)})`,
        'Check that the namespace exists, and that this user may list and read its workflows.',
      ),
    ];
  } finally {
    await client.connection.close();
  }
}
