import { causeOf, CisError, memberAt } from '@cis/contracts/core';
import { CommandError, EXIT } from './exit';

export { causeOf };

function sentencesOf({ definition, details }: CisError): string {
  return [definition.meaning, ...details.map(({ path, rule }) => `  ${path} ${rule}`)].join('\n');
}

/** Describes a fault in the user's input in the broker's own words. */
export function refusal(subject: string, error: CisError): CommandError {
  const faults = error.details.length > 0 ? error.details.map(({ path, rule }) => `${path} ${rule}`) : [];
  const lines = faults.length > 0 ? faults : [error.definition.meaning];
  const message = [`${subject} is refused with ${error.wireCode}`, ...lines].join('\n  ');
  return new CommandError(EXIT.usage, error.wireCode, message, { details: error.details });
}

/** Runs checks on an input, and turns what they refuse into the command's end. */
export async function refusing<Result>(subject: string, check: () => Result | Promise<Result>) {
  try {
    return await check();
  } catch (error) {
    throw error instanceof CisError && !error.transient ? refusal(subject, error) : error;
  }
}

export function asCommandError(error: unknown): CommandError {
  if (error instanceof CommandError) return error;
  if (error instanceof CisError) {
    const cause = error.cause === undefined ? '' : ` (${causeOf(error)})`;
    const message = `${error.wireCode}${cause}: ${sentencesOf(error)}`;
    const exitCode = error.transient ? EXIT.unavailable : EXIT.failed;
    return new CommandError(exitCode, error.wireCode, message, { details: error.details });
  }
  const message = error instanceof Error ? error.message : String(error);
  // The error is matched by name, since its library takes longer to load than the help takes to print.
  return memberAt(error, 'name') === 'SettingsError'
    ? new CommandError(EXIT.settings, 'settings_invalid', message, { problems: memberAt(error, 'problems') })
    : new CommandError(EXIT.failed, 'failed', message);
}
