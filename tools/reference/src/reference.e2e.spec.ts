import { globSync, readFileSync } from 'node:fs';
import { startSystem } from '@cis/e2e';
import { workspacePath } from '@cis/stack';
import { Ajv2020 } from 'ajv/dist/2020';
import { EXAMPLE_KEY, exampleEnvelopes } from './example-envelopes';
import { referenceFiles } from './reference-files';
import { publishedSchemas } from './schemas';
import { digestVectors } from './vectors';

describe('the generated reference', () => {
  const ajv = new Ajv2020({ validateFormats: false, strictTypes: false });
  for (const [name, schema] of Object.entries(publishedSchemas())) ajv.addSchema(schema, `${name}.json`);
  const faultsOf = (schema: string, value: unknown) =>
    ajv.validate(`${schema}.json`, JSON.parse(JSON.stringify(value))) ? [] : ajv.errors;

  it('is what `npm run nx -- run reference:write` would write now', async () => {
    const paths = globSync('docs/reference/**/*.{json,md}', { cwd: workspacePath() });
    const committed = Object.fromEntries(
      paths.map((path) => [path, readFileSync(workspacePath(path), 'utf8')]),
    );

    expect(committed).toEqual(await referenceFiles());
  });

  it('has vectors whose texts hash to the digests that CIS itself uses', () => {
    const { request, seal, conversation_memory, privacy_capabilities } = digestVectors();
    const { monitored_profile, identity, period, absent_component, aggregate } = seal;

    expect(request.payload.metadata?.report_context_seal).toMatchObject({
      digest: aggregate.sha256,
      components: {
        monitored_profile: monitored_profile.sha256,
        identity: identity.sha256,
        period: period.sha256,
        feedback: absent_component.sha256,
      },
    });
    expect(conversation_memory.ack?.slots_sha256).toBe(conversation_memory.slots.sha256);
    expect(exampleEnvelopes()[3]?.privacy_request?.capabilities_digest).toBe(privacy_capabilities.sha256);
  });

  it("has examples that each fit their own version's schema and no other", () => {
    const envelopes = exampleEnvelopes();
    const fitting = envelopes.map((envelope) =>
      [1, 2, 3, 4, 5].filter((version) => faultsOf(`FlowRunEnvelope.v${version}`, envelope)?.length === 0),
    );

    expect(fitting).toEqual([[1], [2], [3], [4], [5]]);
  });

  it('has examples that complete, with results that fit the published schemas', async () => {
    const env = { FLOW_INTENT_KEYS: `${EXAMPLE_KEY.id}:${EXAMPLE_KEY.secret}` };
    await using system = await startSystem({ apps: ['broker', 'orchestration-worker', 'text-worker'], env });

    for (const version of [1, 2, 3, 4, 5]) {
      await system.send(readFileSync(workspacePath(`docs/reference/examples/flow-run.v${version}.json`)), {
        topic: system.topics.runs(version),
      });
      const answer = await system.waitForResult(`example-v${version}`);
      const profile = answer.result && 'profile' in answer.result ? 'MinimalFlowRunResult' : 'FlowRunResult';

      expect(answer.status).toBe('completed');
      expect([
        faultsOf('FlowResultEnvelope', answer),
        faultsOf(profile, answer.result),
        faultsOf('DailyOutput', answer.result?.output),
      ]).toEqual([[], [], []]);
    }
  });
});
