import { CisClient, type ClientLog } from '@cis/client';
import { Capabilities, FeatureSettings, loadSettings, PrivacySettings, TopicSettings } from '@cis/runtime';
import type { FoundSettings } from '../settings/find-settings';

/** A command prints its own words for the few events that it tells of. */
export function hearing(listeners: Partial<Record<string, (fields?: object) => void>>): ClientLog {
  const hear = (event: string, fields?: object) => listeners[event]?.(fields);
  return { info: hear, warn: hear, error: hear };
}

/** The command line has the deployment's settings, so it makes the manifest itself and needs no HTTP API. */
export function clientFor({ variables }: FoundSettings, log?: ClientLog): CisClient {
  const read = loadSettings([FeatureSettings, PrivacySettings, TopicSettings], variables);
  const { manifest } = new Capabilities(read(FeatureSettings), read(PrivacySettings));
  // The topics that the brokers read, also where that is only the default one.
  const CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS = read(TopicSettings).flowRunTopics.join();
  return new CisClient(
    { ...variables, CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS },
    { capabilities: manifest, log },
  );
}
