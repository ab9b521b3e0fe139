import { InvalidArgumentError, type Command } from 'commander';
import { CulpritError } from '../../src/protocol/errors';

/** Runs a benchmark's command line. Bad input gets its message and exit code 2. */
export function runCommand(command: Command): void {
  command
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parseAsync()
    .catch((error: unknown) => {
      console.error(error instanceof CulpritError ? error.message : error);
      process.exit(error instanceof CulpritError && error.kind === 'input' ? 2 : 1);
    });
}

/** A parser for an option whose value is a list with commas. */
export function listOf<Choice extends string>(choices?: readonly Choice[]): (text: string) => Choice[] {
  return (text) => {
    const items = text.split(',').map((item) => item.trim()) as Choice[];
    const unknown = items.find((item) => choices && !choices.includes(item));
    if (unknown !== undefined) throw new InvalidArgumentError(`Choose among ${choices!.join(', ')}.`);
    return items;
  };
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}
