import { gunzipSync, gzipSync } from 'node:zlib';
import { GetObjectCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { brokerRunId, Keyring, sha256Hex } from '@cis/canonicalization';
import {
  type CancellationCommand,
  type CancellationReceipt,
  type FlowArtifactRef,
  type FlowResultEnvelope,
  type FlowRunEnvelope,
  signCancellation,
  signReference,
} from '@cis/contracts';
import { anEnvelope, type EnvelopeOptions, type ProducerSetup } from '@cis/contracts/testing';
import { PrivacySettings, settingsFrom } from '@cis/runtime';
import { WorkflowNotFoundError } from '@temporalio/client';
import type { TestSystem } from '../harness';

export const TENANT = 'tenant-1';
const HOUR_MS = 3_600_000;

export const runIdOf = (requestId: string): string => brokerRunId(TENANT, requestId);

/** A scripted Control Plane. It writes and reads objects with plain S3 calls, as a producer in another language would. */
export class ControlPlane {
  readonly setup: ProducerSetup;
  private commandsSent = 0;

  constructor(private readonly system: TestSystem) {
    const privacy = settingsFrom(PrivacySettings, system.settings).profile.capability;
    this.setup = { intentKey: this.keyring('FLOW_INTENT_KEYS').signingKey, privacy };
  }

  keyring(name: string): Keyring {
    return Keyring.parse(String(this.system.settings[name]));
  }

  envelope(options: EnvelopeOptions, setup: Partial<ProducerSetup> = {}) {
    return anEnvelope({ ...this.setup, ...setup }, options);
  }

  /** Sends an envelope and gives the next result under its id. */
  async ask(
    envelope: { request_id: string },
    bytes: object | string = envelope,
  ): Promise<FlowResultEnvelope> {
    const count = (await this.system.results(envelope.request_id)).length + 1;
    await this.system.send(bytes);
    return this.system.waitForResult(envelope.request_id, { count });
  }

  /** The same envelope with its request in the store: unsigned in v1, signed in every later version. */
  async byReference(
    { payload, ...envelope }: FlowRunEnvelope,
    options: { stored?: Buffer; expiresInMs?: number } = {},
  ) {
    const { stored = gzipSync(JSON.stringify(payload)), expiresInMs = HOUR_MS } = options;
    const { tenant_id, request_id } = envelope;
    const unsigned = envelope.contract_version.endsWith('.v1');
    const folder = unsigned
      ? 'flow-runs/daily'
      : `flow-artifacts/flow_run_payload/${brokerRunId(tenant_id, request_id)}`;
    const ref: FlowArtifactRef = {
      source: 'object_store',
      bucket: this.system.bucket,
      object_key: `${folder}/${encodeURIComponent(request_id)}-${sha256Hex(stored)}.json.gz`,
      content_type: 'application/json',
      compression: 'gzip',
      size_bytes: stored.length,
      sha256: sha256Hex(stored),
      artifact_kind: 'flow_run_payload',
    };
    await this.system.s3.send(
      new PutObjectCommand({ Bucket: ref.bucket, Key: ref.object_key, Body: stored }),
    );
    const expiresAt = new Date(Date.now() + expiresInMs);
    return {
      ...envelope,
      payload_ref: unsigned
        ? ref
        : signReference(this.keyring('FLOW_ARTIFACT_SIGNING_KEYS'), ref, envelope, expiresAt),
    };
  }

  async resolve(ref: FlowArtifactRef | undefined): Promise<Buffer> {
    if (!ref || !this.keyring('FLOW_ARTIFACT_SIGNING_KEYS').verify(ref))
      throw new Error('No validly signed reference');
    const { Body } = await this.system.s3.send(
      new GetObjectCommand({ Bucket: ref.bucket, Key: ref.object_key }),
    );
    const stored = Buffer.from((await Body?.transformToByteArray()) ?? []);
    if (sha256Hex(stored) !== ref.sha256) throw new Error('The object differs from its reference');
    return ref.compression === 'gzip' ? gunzipSync(stored) : stored;
  }

  /** The keys under a run's prefixes. Its tombstone is not among them. */
  async objectsOf(requestId: string): Promise<string[]> {
    const { Contents = [] } = await this.system.s3.send(
      new ListObjectsV2Command({ Bucket: this.system.bucket }),
    );
    return Contents.flatMap(({ Key }) => Key ?? []).filter((key) => key.includes(`/${runIdOf(requestId)}/`));
  }

  /** Undefined where no workflow has the request's id. */
  async workflowOf(requestId: string) {
    try {
      return await this.system.temporal.workflow.getHandle(runIdOf(requestId)).describe();
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw error;
    }
  }

  command(requestId: string, overrides: Partial<CancellationCommand> = {}): CancellationCommand {
    return signCancellation(this.keyring('FLOW_CANCELLATION_KEYS'), {
      command_id: `command-${++this.commandsSent}`,
      tenant_id: TENANT,
      request_id: requestId,
      ...overrides,
    });
  }

  async receipts(commandId?: string): Promise<CancellationReceipt[]> {
    const receipts = (await this.system.records(this.system.topics.receipts)).map(
      ({ json }) => json as CancellationReceipt,
    );
    return receipts.filter(({ command_id }) => commandId === undefined || command_id === commandId);
  }

  /** Sends a command and gives its next receipt. */
  async cancel(command: CancellationCommand): Promise<CancellationReceipt> {
    const earlier = (await this.receipts(command.command_id)).length;
    await this.system.send(command, { topic: this.system.topics.cancellations });
    return this.system.waitFor(
      `the receipt of ${command.command_id}`,
      async () => (await this.receipts(command.command_id))[earlier],
    );
  }
}
