import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { CODEBASES, prepare } from './codebases';
import { compare, pairOf, readJavacCalls, TARGET, type Pairs } from './pairs';

/*
 * Scores `culprit graph` against javac.
 *
 *   npm run bench:graph -- [NAME...] [--differences] [--downloads DIR]
 */

const root = resolve(__dirname, '../..');

async function culpritCalls(workspace: string): Promise<Pairs> {
  const cache = mkdtempSync(join(tmpdir(), 'culprit-graph-'));
  try {
    const command = [join(root, 'dist/cli.js'), 'graph', '--workspace', workspace, '--json', '--cache-dir', cache];
    const child = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    const pairs: Pairs = new Map();
    for await (const line of createInterface({ input: child.stdout })) {
      const edge = JSON.parse(line);
      if (edge.kind === 'calls') pairs.set(pairOf(edge), edge.line);
    }
    const [code] = await closed;
    if (code !== 0) throw new Error(`culprit graph ended with ${code} on ${workspace}.`);
    return pairs;
  } finally {
    rmSync(cache, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { differences: { type: 'boolean' }, downloads: { type: 'string', default: join(root, '.cache/graph') } },
  });
  const names = CODEBASES.map(({ name }) => name);
  const stranger = positionals.find((name) => !names.includes(name));
  if (stranger) throw new Error(`There is no codebase "${stranger}". Choose from: ${names.join(', ')}.`);

  console.log('| Codebase | Pairs | False | Missed | Precision | Recall | javac errors |');
  console.log('| --- | --: | --: | --: | --: | --: | --: |');
  for (const codebase of CODEBASES.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
    const { sources, javacCalls } = prepare(codebase, values.downloads);
    const { errors, pairs } = readJavacCalls(readFileSync(javacCalls, 'utf8'));
    const { wrong, missed, precision, recall } = compare(await culpritCalls(sources), pairs);
    const cells = [
      codebase.name,
      pairs.size,
      wrong.length,
      missed.length,
      precision.toFixed(4),
      recall.toFixed(4),
      errors,
    ];
    console.log(`| ${cells.join(' | ')} |`);
    if (values.differences) {
      for (const [pair, line] of wrong) console.error(`false, line ${line}: ${pair}`);
      for (const [pair, line] of missed) console.error(`missed, line ${line}: ${pair}`);
    }
    if (precision >= TARGET.precision && recall >= TARGET.recall) continue;
    console.error(`${codebase.name} is below precision ${TARGET.precision} or recall ${TARGET.recall}.`);
    process.exitCode = 1;
  }
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
