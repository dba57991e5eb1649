import { setTimeout as sleep } from 'node:timers/promises';
import { canonicalSha256 } from '@cis/canonicalization';
import {
  CapabilitiesManifest,
  checked,
  CONTRACT_VERSIONS,
  type ContractVersion,
  contractVersionNamed,
  type FlowRunRequest,
  refuseOn,
} from '@cis/contracts';
import { CisError, type Violation } from '@cis/contracts/core';
import { errorFields, type EventLog } from '@cis/runtime/core';

const MAX_AGE_MS = 60_000;
/** A silent API holds a request up for this long, and then the manifest that is held will do. */
const PATIENCE_MS = 2000;

/** Takes the first of the manifest's `contracts.flow_runs` that this release knows, or else the one asked for. */
export function chooseVersion(offered: readonly string[] = [], asked?: number): ContractVersion {
  const known = offered.flatMap((name) => contractVersionNamed(name) ?? []);
  const version = known.find(({ number }) => number === (asked ?? number));
  if (version) return version;
  const wanted = asked === undefined ? `one of v1 to v${CONTRACT_VERSIONS.length}` : `v${asked}`;
  throw new CisError('contract_not_offered', {
    details: [{ path: 'contracts.flow_runs', rule: `must hold ${wanted}` }],
  });
}

function* notOffered(
  { flows, contracts }: CapabilitiesManifest,
  request: FlowRunRequest,
): Generator<Violation> {
  const rule = 'must be offered by the manifest';
  if (!flows.includes(request.flow)) yield { path: 'flow', rule };
  const details = request.payload.message_details_version;
  if (details && !contracts.message_details?.includes(details))
    yield { path: 'payload.message_details_version', rule };
}

/** A release without message details would take them for unknown fields, and no model would read them. */
export function checkOffered(manifest: CapabilitiesManifest, request: FlowRunRequest): void {
  refuseOn(notOffered(manifest, request), 'contract_not_offered');
}

export function checkManifest(value: unknown): CapabilitiesManifest {
  const { digest, ...content } = checked(CapabilitiesManifest, value, 'capabilities_invalid');
  if (canonicalSha256(content) === digest) return { ...content, digest };
  throw new CisError('capabilities_invalid', {
    details: [{ path: 'digest', rule: 'must be the digest of the other fields' }],
  });
}

/** Keeps the manifest for a minute, and for longer while the API is away, so that sending over Kafka goes on. */
export class ManifestCache {
  private held?: CapabilitiesManifest;
  private freshUntil = 0;
  private loading?: Promise<CapabilitiesManifest>;

  constructor(
    private readonly load: () => Promise<CapabilitiesManifest>,
    private readonly log: EventLog,
  ) {}

  async get(): Promise<CapabilitiesManifest> {
    if (this.held && Date.now() < this.freshUntil) return this.held;
    const loading = (this.loading ??= this.refresh().finally(() => (this.loading = undefined)));
    return this.held ? Promise.race([loading, sleep(PATIENCE_MS, this.held, { ref: false })]) : loading;
  }

  expire(): void {
    this.freshUntil = 0;
  }

  private async refresh(): Promise<CapabilitiesManifest> {
    try {
      this.held = await this.load();
    } catch (error) {
      if (!this.held || !(error instanceof CisError && error.transient)) throw error;
      this.log.warn('capabilities_refresh_failed', errorFields(error));
    }
    this.freshUntil = Date.now() + MAX_AGE_MS;
    return this.held;
  }
}
