import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { v5 as uuid5 } from 'uuid';
import { canonicalJson, DEFAULT_RUN_ID_NAMESPACE } from '@cis/canonicalization';
import { CONTRACT_VERSIONS, type FlowRunRequest, internalIntentDigest, type Message } from '@cis/contracts';
import { DAILY_FLOW, MEDIA_TYPES } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { type AppRequest, TENANT, type TestApp, type TestSystem } from '@cis/e2e';
import {
  type ExperimentRun,
  type ExperimentRunList,
  PROMPT_LAB_API_PATH,
  type PromptVersion,
  type PromptVersionDraft,
  type Snapshot,
} from '@cis/prompt-lab-contract';

export interface Day {
  contract_version: string;
  tenant_id: string;
  request_id: string;
  payload: FlowRunRequest;
}

/** Builds a text-only Daily envelope. Its name is also its first message, so that each has a snapshot of its own. */
export function aDay(
  name: string,
  messages: Partial<Message>[] = [],
  rest: Partial<FlowRunRequest> = {},
): Day {
  const all = [{ text: name }, ...messages].map((message, index) =>
    aMessage({ id: `m${index + 1}`, ...message }),
  );
  return {
    contract_version: CONTRACT_VERSIONS[0].run,
    tenant_id: TENANT,
    request_id: name,
    payload: aRequest({ conversations: [aConversation('chat-1', all)] }, rest),
  };
}

/** The id is computed here, since a test has to stop calls before the API has told it the id. */
export function snapshotIdOf({ tenant_id, payload }: Day, version = 1): string {
  const media_policy = Object.fromEntries(MEDIA_TYPES.map((type) => [type, true]));
  const digest = internalIntentDigest(tenant_id, {
    ...payload,
    recipe: `${payload.flow}-all-media`,
    settings: { ...payload.settings, media_policy },
  });
  return uuid5(canonicalJson(['prompt-lab', tenant_id, digest, version]), DEFAULT_RUN_ID_NAMESPACE);
}

export const workflowIdOf = (snapshotId: string): string => `prompt-lab-prepare-${snapshotId}`;

/** Calls one replica of the API, and can also inspect its log and its bucket. */
export class Lab {
  constructor(
    private readonly system: TestSystem,
    readonly app: TestApp = system.app('prompt-lab-api'),
  ) {}

  async call(path: string, request?: AppRequest): Promise<{ status: number; body: unknown }> {
    const response = await this.app.fetch(PROMPT_LAB_API_PATH + path, request);
    const text = await response.text();
    return { status: response.status, body: text ? JSON.parse(text) : undefined };
  }

  async ok<Body>(path: string, request?: AppRequest): Promise<Body> {
    const { status, body } = await this.call(path, request);
    if (status >= 300) throw new Error(`${path} answered ${JSON.stringify(body)}\n${this.app.logTail()}`);
    return body as Body;
  }

  submit(envelope: object, query = ''): Promise<Snapshot> {
    return this.ok(`/snapshots${query}`, { json: envelope });
  }

  final(id: string): Promise<Snapshot> {
    return this.system.waitFor(`snapshot ${id} to be final`, async () => {
      const snapshot = await this.ok<Snapshot>(`/snapshots/${id}?wait=10`);
      return snapshot.status !== 'pending' && snapshot;
    });
  }

  async prepare(envelope: object, query = ''): Promise<Snapshot> {
    return this.final((await this.submit(envelope, query)).snapshot_id);
  }

  /** Saves a Daily version whose prompt is its name, by which a scripted rule can match it. */
  saveVersion(name: string, rest: Partial<PromptVersionDraft> = {}, token?: string): Promise<PromptVersion> {
    const json = {
      name,
      flow: DAILY_FLOW,
      prompt_text: name,
      model: 'vendor/model',
      max_output_tokens: 2000,
      ...rest,
    };
    return this.ok('/versions', { json, token });
  }

  /** Runs the versions, and gives all of the snapshot's runs once they have ended. */
  async run(id: string, versions: PromptVersion[], repeats = 1): Promise<ExperimentRun[]> {
    await this.ok(`/snapshots/${id}/runs`, {
      json: { version_ids: versions.map(({ version_id }) => version_id), repeats },
    });
    return this.system.waitFor('the runs to end', async () => {
      const { runs } = await this.ok<ExperimentRunList>(`/snapshots/${id}/runs`);
      return runs.every(({ status }) => status === 'completed' || status === 'failed') && runs;
    });
  }

  /** Waits on the log alone, since a call would itself move the preparation on. */
  logged(event: string, id: string): Promise<unknown> {
    return this.system.waitFor(`${event} for ${id}`, () =>
      this.app.logs().find((line) => line.event === event && line.snapshot_id === id),
    );
  }

  workflow(id: string) {
    return this.system.temporal.workflow.getHandle(workflowIdOf(id));
  }

  /** Lists the bucket's keys that hold the id, with `ID` in its place and without digests. */
  async objectsOf(id: string): Promise<string[]> {
    const { Contents = [] } = await this.system.s3.send(
      new ListObjectsV2Command({ Bucket: this.system.bucket }),
    );
    return Contents.flatMap(({ Key }) => Key ?? [])
      .filter((key) => key.includes(id))
      .map((key) => key.replace(id, 'ID').replace(/([0-9a-f]{64})?\.json\.gz$/, ''));
  }
}
