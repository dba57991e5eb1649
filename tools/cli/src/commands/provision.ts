import { Command, InvalidArgumentError } from 'commander';
import { DEFAULT_RETENTION_DAYS, provision, type ProvisionOptions } from '@cis/stack/system';

function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text.trim()))
    throw new InvalidArgumentError('It must be a whole number from 1 to 9999.');
  return Number(text);
}

async function run({ json, ...options }: ProvisionOptions & { json: boolean }): Promise<void> {
  const provisioned = await provision(process.env, options);
  const { topics, namespace, retention_days, bucket, warnings } = provisioned;
  const lines = [
    ...topics.map((topic) => `topic      ${topic}`),
    `namespace  ${namespace}, keeping closed runs for ${retention_days} days`,
    ...(bucket ? [`bucket     ${bucket}`] : []),
    ...warnings.map((warning) => `warning    ${warning}`),
  ];
  console.log(json ? JSON.stringify(provisioned) : lines.join('\n'));
}

export const provisionCommand = new Command('provision')
  .description(
    "Create the topics, the Temporal namespace and the bucket that the environment's settings name. Safe to repeat.",
  )
  .option('--partitions <count>', 'partitions of each new topic', positiveInteger, 6)
  .option(
    '--replication-factor <count>',
    "replicas of each new topic (default: the cluster's own)",
    positiveInteger,
  )
  .option(
    '--retention-days <days>',
    'least time that closed runs are kept',
    positiveInteger,
    DEFAULT_RETENTION_DAYS,
  )
  .option('--json', 'print the outcome as JSON', false)
  .action(run);
