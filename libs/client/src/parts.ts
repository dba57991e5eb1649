import { IntentSettings, type RunAddress, runAddressOf, RunIdentitySettings } from '@cis/admission/core';
import { ArtifactSettings } from '@cis/artifact-store/core';
import { type CapabilitiesManifest, CONTRACT_VERSIONS, type RequestAddress } from '@cis/contracts';
import { KafkaSettings } from '@cis/kafka/core';
import {
  type Environment,
  type EventLog,
  FeatureSettings,
  loadSettings,
  type SettingsReader,
  TopicSettings,
} from '@cis/runtime/core';
import { until } from './calls';
import { checkManifest, ManifestCache } from './capabilities';
import { ClientSettings, needed } from './client.settings';
import { HttpApi } from './http-api';
import { KafkaLink } from './kafka-link';
import { StoredObjects } from './stored-objects';
import type { ClientOptions } from './types';

const SETTINGS = [ClientSettings, IntentSettings, RunIdentitySettings, TopicSettings, ArtifactSettings];
const MANIFEST_REQUEST = { path: '/v1/internal/capabilities', timeoutMs: 5000 };

const ignore = () => undefined;

/**
 * The store's rules would hold a client to the switches of a deployment whose variables it shares. And where the
 * broker's default is to read one topic, a producer's is to send each version to its own.
 */
function forProducer(variables: Environment): Environment {
  const switches = new FeatureSettings();
  const given = Object.entries(variables).filter(
    ([name, text]) => text?.trim() && !Object.hasOwn(switches, name),
  );
  return {
    CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC: CONTRACT_VERSIONS.map(({ run }) => run).join(),
    ...Object.fromEntries(given),
  };
}

/** The settings and connections that a client's calls share. */
export class Parts {
  readonly read: SettingsReader;
  readonly log: EventLog;
  readonly api: HttpApi;
  readonly store: StoredObjects;
  readonly manifests: ManifestCache;
  private readonly link?: KafkaLink;
  private readonly closed = new AbortController();

  constructor(variables: Environment, { capabilities, log }: ClientOptions) {
    const usesKafka = Boolean(variables.KAFKA_BOOTSTRAP_SERVERS?.trim());
    this.read = loadSettings(usesKafka ? [...SETTINGS, KafkaSettings] : SETTINGS, forProducer(variables));
    this.log = log ?? { info: ignore, warn: ignore, error: ignore };
    this.api = new HttpApi(this.read(ClientSettings));
    this.store = new StoredObjects(this.read(ArtifactSettings));
    this.link = usesKafka ? new KafkaLink(this.read(KafkaSettings)) : undefined;
    this.manifests = new ManifestCache(
      async () => capabilities ?? checkManifest(await this.api.call(MANIFEST_REQUEST, this.closed.signal)),
      this.log,
    );
  }

  get kafka(): KafkaLink {
    return needed(this.link, 'KAFKA_BOOTSTRAP_SERVERS', 'use Kafka');
  }

  get topics(): TopicSettings {
    return this.read(TopicSettings);
  }

  manifest(signal: AbortSignal): Promise<CapabilitiesManifest> {
    return until(signal, this.manifests.get());
  }

  addressOf(ids: RequestAddress): RunAddress {
    return runAddressOf(ids, this.read(RunIdentitySettings));
  }

  async close(): Promise<void> {
    this.closed.abort();
    this.store.close();
    await this.link?.close();
  }
}
