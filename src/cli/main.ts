import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { CulpritError, messageOf } from '../protocol/errors';
import { doctorCommand } from './doctor-command';
import { fixCommand } from './fix-command';
import { graphCommand } from './graph-command';
import { indexCommand } from './index-command';
import { locateCommand } from './locate-command';
import { mcpCommand } from './mcp-command';
import { recordsCommand } from './records-command';
import { tell } from './terminal';

const EXIT_FAILURE = 1;
const EXIT_BAD_INPUT = 2;

function createProgram(): Command {
  const program = new Command('culprit')
    .description('Find the Java and Kotlin methods most likely at fault for a bug report.')
    .version(version)
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  for (const create of [
    locateCommand,
    fixCommand,
    indexCommand,
    graphCommand,
    doctorCommand,
    recordsCommand,
    mcpCommand,
  ]) {
    program.addCommand(create().copyInheritedSettings(program));
  }
  return program;
}

/** Tells the user what went wrong, and gives the exit code for it. */
function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  if (error instanceof CulpritError) {
    tell(`error: ${error.message}`);
    return error.kind === 'input' ? EXIT_BAD_INPUT : EXIT_FAILURE;
  }
  if (error instanceof Error && error.name === 'AbortError') tell('Stopped.');
  else tell(`error: Culprit failed unexpectedly. ${(error instanceof Error && error.stack) || messageOf(error)}`);
  return EXIT_FAILURE;
}

// A reader such as `head` may close the pipe early, which is its way of saying that it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') tell(`error: The result could not be written: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : EXIT_FAILURE);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = reportFailure(error);
  });
