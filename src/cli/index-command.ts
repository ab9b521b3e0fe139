import { Command } from 'commander';
import { counted, duration } from '../export/phrases';
import { print, printJson, warn } from './terminal';
import { withEngine, withWorkspaceOptions, type WorkspaceFlags } from './workspace-options';

export function indexCommand(): Command {
  const command = new Command('index')
    .description('build or refresh the index; the other commands do this when they need to')
    .option('--json', 'print the summary as JSON');
  return withWorkspaceOptions(command).action(runIndex);
}

async function runIndex(flags: WorkspaceFlags & { json?: boolean }): Promise<void> {
  const summary = await withEngine(flags, (engine, signal) => engine.index(undefined, signal));
  const { files, parsedFiles, methods, calls, milliseconds, warnings } = summary;
  const contents = `${counted(files, 'file')}, ${counted(methods, 'method')} and ${counted(calls, 'call')}`;
  if (flags.json) await printJson(summary);
  else await print(`Indexed ${contents} in ${duration(milliseconds)}; parsed ${counted(parsedFiles, 'file')}.\n`);
  warn(warnings);
}
