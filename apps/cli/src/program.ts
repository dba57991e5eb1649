import 'reflect-metadata';
import { Command, CommanderError } from 'commander';
import { CommandError, EXIT, exit, exitOnInterruption, fail, UsageError } from './exit';
import { asCommandError } from './explain';
import { type Installation, setInstallation } from './installation';
import { examples } from './options';

/** Only the command that is named is loaded: together, their libraries take seconds. */
export type Commands = Record<string, [summary: string, load: () => Promise<Command>]>;

const OPERATING_COMMANDS: Commands = {
  submit: [
    'Sign and send a request, and print its report',
    async () => (await import('./commands/submit')).submitCommand,
  ],
  validate: [
    "Make the broker's checks offline",
    async () => (await import('./commands/validate')).validateCommand,
  ],
  import: [
    "Turn WhatsApp's exported chats into a request",
    async () => (await import('./commands/import')).importCommand,
  ],
  cancel: ['Stop a run and erase its objects', async () => (await import('./commands/cancel')).cancelCommand],
  runs: ['List, show and retry runs', async () => (await import('./commands/runs')).runsCommand],
  usage: ['Add up tokens and cost', async () => (await import('./commands/usage')).usageCommand],
  erase: [
    'Erase all that CIS holds of a family',
    async () => (await import('./commands/erase')).eraseCommand,
  ],
  dlq: ['List and replay dead letters', async () => (await import('./commands/dlq')).dlqCommand],
  doctor: [
    'Check settings, servers, ffmpeg and providers',
    async () => (await import('./commands/doctor')).doctorCommand,
  ],
  provision: [
    'Create topics, namespace and bucket',
    async () => (await import('./commands/provision')).provisionCommand,
  ],
  rollout: [
    'Replace a Compose deployment without losing a run',
    async () => (await import('./commands/rollout')).rolloutCommand,
  ],
};

const DEVELOPMENT_COMMANDS = ['demo', 'up', 'down', 'eval'];

const EXIT_CODES = `
Exit codes:
  0  done                    4   the run was cancelled   75   no answer yet: try again
  1  failed                  5   done in part            78   bad settings
  2  bad arguments or input  6   the report is withheld  130  interrupted
  3  not found               69  a server is unavailable`;

function inherit(command: Command, parent: Command): Command {
  command.copyInheritedSettings(parent);
  for (const child of command.commands) inherit(child, command);
  return command;
}

async function run(commands: Commands, typed: string[]): Promise<void> {
  // The flag belongs to each command, and may be typed before its name.
  const args = typed[0] === '--json' && typed.length > 1 ? [...typed.slice(1), '--json'] : typed;
  const program = new Command('cis')
    .description('Run and operate the Content Intelligence Service. Every command takes --help and --json.')
    .addHelpText('after', examples('submit day.json', 'help doctor'))
    .addHelpText('afterAll', EXIT_CODES)
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  const named = args[0] === 'help' ? args[1] : args[0];
  if (named && DEVELOPMENT_COMMANDS.includes(named) && !(named in commands))
    throw new UsageError(`${named} is not in this image. Run it from a checkout or from the npm package.`);
  for (const [name, [summary, load]] of Object.entries(commands)) {
    program.addCommand(inherit(name === named ? await load() : new Command(name), program).summary(summary));
  }
  await program.parseAsync(args, { from: 'user' });
}

/** Runs `cis` and ends the process. The development build passes its further commands and its installation. */
export function runCli(extension?: { commands: Commands; installation: Installation }): void {
  if (extension) setInstallation(extension.installation);
  exitOnInterruption();
  run({ ...extension?.commands, ...OPERATING_COMMANDS }, process.argv.slice(2)).then(
    () => exit(Number(process.exitCode ?? EXIT.done)),
    (error: unknown) => {
      if (!(error instanceof CommanderError)) return fail(asCommandError(error));
      if (error.exitCode === 0) return exit(EXIT.done);
      // Commander has already written its own message.
      const message = error.code === 'commander.help' ? 'Name a command.' : error.message;
      return fail(new CommandError(EXIT.usage, 'usage', message), { quiet: true });
    },
  );
}
