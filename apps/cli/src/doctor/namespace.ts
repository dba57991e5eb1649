import { isNotFound } from '@cis/launcher';
import { ATTRIBUTE_MISSING, hasTenantAttribute } from '@cis/provisioning';
import { FeatureSettings, settingsFrom } from '@cis/runtime';
import { TASK_QUEUES } from '@cis/workflows';
import { causeOf } from '../explain';
import { commandLine } from '../invocation';
import { within } from '../servers/deadline';
import { Temporal } from '../servers/temporal';
import { howToName } from '../settings/find-settings';
import { type DoctorContext, failed, type Finding, ok, warning } from './finding';

async function checkWorkers(temporal: Temporal, features: FeatureSettings): Promise<Finding> {
  const queues = Object.values(TASK_QUEUES).filter(
    (queue) => queue !== TASK_QUEUES.reportSplit || features.REPORT_TEMPORAL_AUTOSPLIT_ENABLED,
  );
  const served = await Promise.all(
    queues.map((queue) =>
      temporal.hasWorker(queue, queue === TASK_QUEUES.orchestration ? 'workflow' : 'activity'),
    ),
  );
  const idle = queues.filter((_, index) => !served[index]);
  return idle.length === 0
    ? ok(`A worker has lately polled each of the ${queues.length} task queues`)
    : warning(
        `No worker polls ${idle.join(', ')}`,
        'Start those workers, unless they scale from zero: their tasks wait until then.',
      );
}

async function examine(
  temporal: Temporal,
  features: FeatureSettings,
  timeoutSeconds: number,
): Promise<Finding[]> {
  const { TEMPORAL_NAMESPACE: namespace, FLOW_IDEMPOTENCY_HORIZON_DAYS: horizonDays } = temporal.settings;
  // The call's own deadline is the later one, so that a silent server is reported as a timeout.
  const days = await temporal.gateway.retentionDays((timeoutSeconds + 1) * 1000);
  const keeps = `${namespace} keeps closed runs for ${days} days`;
  const retention =
    days >= horizonDays
      ? ok(keeps)
      : failed(
          `${keeps}, and FLOW_IDEMPOTENCY_HORIZON_DAYS is ${horizonDays}`,
          `Run: ${commandLine('provision')}. On Temporal Cloud, raise it in the console.`,
        );
  const attribute = (await temporal.gateway.call(hasTenantAttribute))
    ? []
    : [warning(ATTRIBUTE_MISSING, `Run: ${commandLine('provision')}`)];
  return [retention, ...attribute, await checkWorkers(temporal, features)];
}

export async function checkNamespace({ found, timeoutSeconds }: DoctorContext): Promise<Finding[]> {
  if (!found.variables.TEMPORAL_ADDRESS) return [failed('TEMPORAL_ADDRESS is not set', howToName())];
  const features = settingsFrom(FeatureSettings, found.variables);
  await using temporal = new Temporal(found);
  return await within(timeoutSeconds, examine(temporal, features, timeoutSeconds)).catch((error: unknown) => [
    isNotFound(error)
      ? failed(
          `The namespace ${temporal.settings.TEMPORAL_NAMESPACE} does not exist`,
          `Correct TEMPORAL_NAMESPACE, or run: ${commandLine('provision')}`,
        )
      : failed(
          `Temporal is unavailable (${causeOf(error)})`,
          'Check that it runs, and TEMPORAL_ADDRESS, TEMPORAL_TLS* and TEMPORAL_API_KEY.',
        ),
  ]);
}
