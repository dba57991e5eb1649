import 'reflect-metadata';
import { Command, CommanderError } from 'commander';
import { SettingsError } from '@cis/runtime';
import { demoCommand } from './commands/demo';
import { downCommand } from './commands/down';
import { provisionCommand } from './commands/provision';
import { upCommand } from './commands/up';
import { EXIT, exit, exitOnInterruption, UsageError } from './exit';

const program = new Command('cis')
  .description('Run and operate the Content Intelligence Service.')
  .addHelpText(
    'after',
    '\nExit codes: 0 done, 1 failed, 2 bad arguments or input, 78 bad settings, 130 interrupted.',
  )
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();

for (const command of [demoCommand, upCommand, downCommand, provisionCommand]) {
  program.addCommand(command.copyInheritedSettings(program));
}

function exitCodeOf(error: unknown): number {
  if (error instanceof UsageError) return EXIT.usage;
  return error instanceof SettingsError ? EXIT.settings : EXIT.failed;
}

exitOnInterruption();
program.parseAsync().then(
  () => exit(EXIT.done),
  (error: unknown) => {
    // Commander has already written its own message.
    if (error instanceof CommanderError) return exit(error.exitCode === 0 ? EXIT.done : EXIT.usage);
    return exit(exitCodeOf(error), error instanceof Error ? error.message : String(error));
  },
);
