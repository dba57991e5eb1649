import { Argument, Command, InvalidArgumentError } from 'commander';
import { SettingsError } from '@cis/runtime';
import { checkBucket } from '../doctor/bucket';
import { checkFfmpeg } from '../doctor/ffmpeg';
import { type DoctorContext, failed, type Finding } from '../doctor/finding';
import { checkKeys } from '../doctor/keys';
import { checkNamespace } from '../doctor/namespace';
import { checkProviders } from '../doctor/provider';
import { builtApps, checkSettings } from '../doctor/settings';
import { checkTopics } from '../doctor/topics';
import { EXIT } from '../exit';
import { type CommonOptions, envFileOption, examples, jsonOption, timeoutOption } from '../options';
import { findSettings } from '../settings/find-settings';
import { plain, print } from '../terminal';

const CHECKS = {
  settings: checkSettings,
  topics: checkTopics,
  namespace: checkNamespace,
  keys: checkKeys,
  bucket: checkBucket,
  ffmpeg: checkFfmpeg,
  provider: checkProviders,
};
type CheckName = keyof typeof CHECKS;
const CHECK_NAMES = Object.keys(CHECKS) as CheckName[];

function appName(text: string, earlier: string[] = []): string[] {
  if (builtApps().includes(text.trim())) return [...earlier, text.trim()];
  throw new InvalidArgumentError(`The apps here are: ${builtApps().join(', ') || 'none'}.`);
}

async function perform(
  check: CheckName,
  examination: DoctorContext,
): Promise<(Finding & { check: CheckName })[]> {
  const findings = await CHECKS[check](examination).catch((error: unknown) => {
    if (!(error instanceof SettingsError)) throw error;
    return error.problems.map((problem) => failed(`Not checked, since ${problem}`, 'Correct that setting.'));
  });
  return findings.map((finding) => ({ check, ...finding }));
}

function linesOf(finding: Finding & { check: string }): string[] {
  const label = `${finding.status.padEnd(9)}${finding.check.padEnd(11)}`;
  const remedy = finding.status === 'ok' ? [] : [`${' '.repeat(label.length)}→ ${plain(finding.remedy)}`];
  return [label + plain(finding.message), ...remedy];
}

async function doctor(
  named: CheckName[],
  options: CommonOptions & { app?: string[]; timeout: number },
): Promise<void> {
  const examination = {
    found: await findSettings(options),
    timeoutSeconds: options.timeout,
    apps: options.app,
  };
  const checks = CHECK_NAMES.filter((check) => named.length === 0 || named.includes(check));
  // The apps' checks keep every core busy, which must not count against a server's time.
  const ofServers = await Promise.all(
    checks.filter((check) => check !== 'settings').map((check) => perform(check, examination)),
  );
  if (checks.includes('settings')) console.error("Running the apps' start-up checks");
  const findings = [
    checks.includes('settings') ? await perform('settings', examination) : [],
    ...ofServers,
  ].flat();

  const failures = findings.filter(({ status }) => status === 'failed');
  print(options, { healthy: failures.length === 0, findings }, findings.flatMap(linesOf).join('\n'));
  if (failures.length > 0)
    process.exitCode = failures.some(({ check }) => check === 'settings') ? EXIT.settings : EXIT.failed;
}

export const doctorCommand = new Command('doctor')
  .description(
    'Check a deployment, and give each fault with its remedy. It writes only a probe object, which it erases, calls no model and prints no secret.',
  )
  .addArgument(new Argument('[check...]', 'the checks to make (default: all)').choices(CHECK_NAMES))
  .option('--app <name>', 'check the settings for this app alone; repeatable', appName)
  .addOption(timeoutOption('how long each server may take', 10))
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('doctor', 'doctor settings topics --app broker --env-file broker.env'))
  .action(doctor);
