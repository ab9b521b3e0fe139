import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Codebase } from '../../src/codebase/codebase';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { messageOf } from '../../src/protocol/errors';
import type { Method } from '../../src/protocol/method';
import { compare, type Pairs } from '../graph/pairs';
import { CODEBASES, prepare, prepareFolder, type Prepared } from './codebases';
import { matchPlaces, readVerdict, type CompilerPlace, type Verdict } from './verdict';

/*
 * Scores Kotlin's places and calls against the Kotlin compiler. A --folder is scored on its functions alone.
 *
 *   npm run bench:kotlin -- [NAME...] [--folder DIR]... [--differences] [--downloads DIR]
 */

const TARGET = { functions: 0.995, precision: 0.97, recall: 0.9 };
const root = resolve(__dirname, '../..');

async function culpritCalls(codebase: Codebase, matches: Map<string, CompilerPlace>, verdict: Verdict): Promise<Pairs> {
  const idOf = ({ id }: Method): string => matches.get(id)?.id ?? id;
  const pairs: Pairs = new Map();
  for await (const { kind, from, to, line } of codebase.edges()) {
    if (kind !== 'calls') continue;
    const pair = `${idOf(from)} -> ${idOf(to)}`;
    // A constructor and its init blocks are one place to the compiler.
    const isInternal = from.id !== to.id && idOf(from) === idOf(to);
    if (verdict.calls.has(pair) || !(isInternal || verdict.idleCalls.has(pair))) pairs.set(pair, line);
  }
  return pairs;
}

/** Prints one row, and says whether it meets the targets. */
async function score(name: string, codebase: Codebase, verdict: Verdict, showDifferences = false): Promise<boolean> {
  const matches = matchPlaces(codebase.methods, verdict.places);
  const found = new Set(matches.values());
  const functions = verdict.places.filter(({ isFunction }) => isFunction);
  const lost = functions.filter((place) => !found.has(place));
  const share = 1 - lost.length / functions.length;
  const calls = verdict.calls.size > 0 && compare(await culpritCalls(codebase, matches, verdict), verdict.calls);
  const callCells = calls
    ? [verdict.calls.size, calls.precision.toFixed(4), calls.recall.toFixed(4), verdict.unresolved]
    : ['', '', '', ''];
  console.log(`| ${[name, functions.length, share.toFixed(4), ...callCells].join(' | ')} |`);
  if (showDifferences) {
    for (const { file, line, name } of lost) console.error(`lost: ${file}:${line}:${name}`);
    for (const [pair, line] of calls ? calls.wrong : []) console.error(`false, line ${line}: ${pair}`);
    for (const [pair, line] of calls ? calls.missed : []) console.error(`missed, line ${line}: ${pair}`);
  }
  return (
    share >= TARGET.functions && (!calls || (calls.precision >= TARGET.precision && calls.recall >= TARGET.recall))
  );
}

async function report(name: string, { sources, verdict }: Prepared, showDifferences?: boolean): Promise<void> {
  const cacheDirectory = mkdtempSync(join(tmpdir(), 'culprit-kotlin-'));
  const index = await WorkspaceIndex.open({ installDirectory: root, roots: [{ name, path: sources }], cacheDirectory });
  try {
    await index.refresh({});
    if (await score(name, index.codebase, readVerdict(readFileSync(verdict, 'utf8')), showDifferences)) return;
    console.error(`${name} is below one of ${JSON.stringify(TARGET)}.`);
    process.exitCode = 1;
  } finally {
    await index.close();
    rmSync(cacheDirectory, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      folder: { type: 'string', multiple: true, default: [] },
      differences: { type: 'boolean' },
      downloads: { type: 'string', default: join(root, '.cache/kotlin') },
    },
  });
  const names = CODEBASES.map(({ name }) => name);
  const stranger = positionals.find((name) => !names.includes(name));
  if (stranger) throw new Error(`There is no codebase "${stranger}". Choose from: ${names.join(', ')}.`);
  const chosen = positionals.length + values.folder.length > 0 ? positionals : names;
  const downloads = resolve(values.downloads);

  console.log('| Codebase | Functions | Found | Pairs | Precision | Recall | Names the compiler left unresolved |');
  console.log('| --- | --: | --: | --: | --: | --: | --: |');
  for (const codebase of CODEBASES.filter(({ name }) => chosen.includes(name))) {
    await report(codebase.name, prepare(codebase, downloads), values.differences);
  }
  for (const folder of values.folder)
    await report(basename(folder), prepareFolder(folder, downloads), values.differences);
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
