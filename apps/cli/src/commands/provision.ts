import { Command, Option } from 'commander';
import { DEFAULT_RETENTION_DAYS, provision, type ProvisionOptions } from '@cis/provisioning';
import { type CommonOptions, envFileOption, examples, jsonOption, wholeNumber } from '../options';
import { findSettings } from '../settings/find-settings';

const positiveInteger = wholeNumber(1, 9999);

async function run({ json, envFile, ...options }: ProvisionOptions & CommonOptions): Promise<void> {
  const provisioned = await provision((await findSettings({ envFile })).variables, options);
  const { topics, namespace, retention_days, bucket, warnings } = provisioned;
  const lines = [
    ...topics.map((topic) => `topic      ${topic}`),
    ...(options.topicRetentionDays
      ? [`retention  ${options.topicRetentionDays} days, on the topics that carry chats`]
      : []),
    `namespace  ${namespace}, keeping closed runs for ${retention_days} days`,
    ...(bucket ? [`bucket     ${bucket}`] : []),
    ...warnings.map((warning) => `warning    ${warning}`),
  ];
  console.log(json ? JSON.stringify(provisioned) : lines.join('\n'));
}

export const provisionCommand = new Command('provision')
  .description(
    'Create the topics, the Temporal namespace and the bucket that the settings name. Safe to repeat.',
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
  .addOption(
    new Option(
      '--topic-retention-days <days>',
      'time that Kafka keeps chats and reports, on existing topics too; without it, their retention stays',
    )
      // Deployments pass the variable, which an older image ignores where it would refuse the option.
      .env('CIS_TOPIC_RETENTION_DAYS')
      .argParser(positiveInteger),
  )
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('provision --env-file staging.env --partitions 12 --replication-factor 3'))
  .action(run);
