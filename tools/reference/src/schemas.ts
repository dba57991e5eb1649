import * as contracts from '@cis/contracts';
import {
  CONTRACT_VERSIONS,
  type ContractClass,
  type ContractVersion,
  FLOW_OUTPUTS,
  type JsonSchema,
  jsonSchemaOf,
} from '@cis/contracts';

const PUBLISHED: ContractClass[] = [
  ...[contracts.FlowRunRequest, contracts.FlowArtifactRef, contracts.FlowResultEnvelope],
  ...[contracts.FlowRunResult, contracts.MinimalFlowRunResult, ...Object.values(FLOW_OUTPUTS)],
  ...[contracts.FlowDiagnosticEnvelope, contracts.DeadLetter, contracts.PromptLabPreviewResultEnvelope],
  ...[contracts.CancellationCommand, contracts.CancellationReceipt, contracts.CapabilitiesManifest],
  ...[
    contracts.ReportContextSeal,
    contracts.IdentitySnapshotV2,
    contracts.IdentitySnapshotV1,
    contracts.ConversationMemoryV2,
    contracts.MessageDetails,
    contracts.ErasureStatement,
  ],
];

export const schemaFile = (contract: ContractClass): string => `${contract.name}.json`;
export const envelopeSchemaName = ({ number }: ContractVersion): string => `FlowRunEnvelope.v${number}`;

const present = (name: string, schema: object) => ({
  required: [name],
  properties: { [name]: { type: 'object', ...schema } },
});
const absent = (name: string) => ({ properties: { [name]: { type: 'null' } } });

/** The envelope's class, narrowed by one row of the table of versions. */
function envelopeSchema(version: ContractVersion): JsonSchema {
  const byVersion = Object.entries(version.fields).flatMap(([name, presence]) =>
    presence === 'optional' ? [] : [presence === 'required' ? present(name, {}) : absent(name)],
  );
  const inline = [present('payload', { $ref: schemaFile(contracts.FlowRunRequest) }), absent('payload_ref')];
  const stored = [present('payload_ref', { $ref: schemaFile(contracts.FlowArtifactRef) }), absent('payload')];
  return {
    ...jsonSchemaOf(contracts.FlowRunEnvelope),
    allOf: [{ properties: { contract_version: { const: version.run } } }, ...byVersion],
    oneOf: [{ allOf: inline }, { allOf: stored }],
  };
}

export function publishedSchemas(): Record<string, JsonSchema> {
  const schemas = [
    ...CONTRACT_VERSIONS.map((version) => [envelopeSchemaName(version), envelopeSchema(version)] as const),
    ...PUBLISHED.map((contract) => [contract.name, jsonSchemaOf(contract)] as const),
  ];
  return Object.fromEntries(
    schemas.map(([name, schema]) => [
      name,
      { $schema: 'https://json-schema.org/draft/2020-12/schema', ...schema },
    ]),
  );
}
