import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { validate as isUuid } from 'uuid';
import { brokerRunId, httpRunId } from '@cis/canonicalization';
import { RunIdentitySettings } from '@cis/launcher';
import { settingsFrom } from '@cis/runtime';
import { CommandError, EXIT, UsageError } from '../exit';
import { identifier } from '../options';
import type { Execution, Temporal } from '../servers/temporal';
import type { FoundSettings } from '../settings/find-settings';

export interface RunSelection {
  tenant?: string;
  request?: string;
  http?: boolean;
}

function runId(text: string): string {
  if (isUuid(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError('A run id is a UUID. For a request id, give --tenant and --request.');
}

export function selectingRun(command: Command): Command {
  return command
    .addArgument(new Argument('[run-id]', 'the run; or give --tenant and --request').argParser(runId))
    .option('--tenant <id>', "the request's tenant", identifier)
    .option('--request <id>', "the request's id", identifier);
}

export const httpOption = (): Option =>
  new Option('--http', 'the run came through POST /analyze, and --request is its Idempotency-Key');

export function runIdOf(
  given: string | undefined,
  { tenant, request, http }: RunSelection,
  found: FoundSettings,
): string {
  if (given !== undefined && (tenant ?? request ?? http) === undefined) return given;
  if (given === undefined && request !== undefined) {
    const namespace = settingsFrom(RunIdentitySettings, found.variables).FLOW_RUN_ID_NAMESPACE;
    if (http) return httpRunId(tenant ?? '', request, namespace);
    if (tenant !== undefined) return brokerRunId(tenant, request, namespace);
  }
  throw new UsageError('Name the run either by its id, or by both --tenant and --request.');
}

export async function notFound(temporal: Temporal, id: string): Promise<CommandError> {
  await temporal.requireNamespace();
  const message =
    `The namespace ${temporal.settings.TEMPORAL_NAMESPACE} has no run ${id}. ` +
    'Its request may be waiting in Kafka, have been refused, or be past the retention.';
  return new CommandError(EXIT.notFound, 'run_not_found', message, { run_id: id });
}

export async function requireRun(temporal: Temporal, id: string): Promise<Execution> {
  const run = await temporal.execution(id);
  if (!run) throw await notFound(temporal, id);
  return run;
}
