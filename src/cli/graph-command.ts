import { Command } from 'commander';
import { plainMethod, type GraphEdge } from '../protocol/method';
import { print, printable, warn } from './terminal';
import { withEngine, withWorkspaceOptions, type WorkspaceFlags } from './workspace-options';

/** A write for each of a million edges would take longer than finding them. */
const CHARACTERS_PER_WRITE = 1 << 16;

export function graphCommand(): Command {
  const command = new Command('graph')
    .description('print the call graph, one edge a line')
    .option('--json', 'print each edge as a JSON object');
  return withWorkspaceOptions(command).action(runGraph);
}

function runGraph(flags: WorkspaceFlags & { json?: boolean }): Promise<void> {
  const render = flags.json ? edgeAsJson : edgeAsText;
  return withEngine(flags, async (engine, signal) => {
    const code = await engine.browse(signal);
    let pending = '';
    for await (const edge of code.edges()) {
      pending += `${render(edge)}\n`;
      if (pending.length < CHARACTERS_PER_WRITE) continue;
      signal.throwIfAborted();
      await print(pending);
      pending = '';
    }
    await print(pending);
    warn(code.warnings);
  });
}

function edgeAsJson({ from, to, kind, line, certainty, detail }: GraphEdge): string {
  return JSON.stringify({ from: plainMethod(from), to: plainMethod(to), kind, line, certainty, detail });
}

function edgeAsText({ from, to, kind, line, certainty }: GraphEdge): string {
  return printable(
    `${from.file}:${line}: ${from.name} ${kind} ${to.name}${certainty === 'guessed' ? ' (guessed)' : ''}`,
  );
}
