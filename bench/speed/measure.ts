// Takes one measurement in a process of its own, so that none inherits another's memory or compiled code.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { DiskTree } from '../../src/codebase/files/disk-tree';
import { loadParser } from '../../src/codebase/parsers';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { sourceLanguageOf } from '../../src/languages/languages';
import { mostCalled, timeEdit, typicalTargets, type EditKind } from './edits';
import { javaFilesIn } from './jdk';
import { processorMilliseconds, watchMegabytes } from './usage';

export interface Request {
  scenario: keyof typeof SCENARIOS;
  installDirectory: string;
  folder: string;
  cacheDirectory: string;
}

export type Measurement<Scenario extends Request['scenario']> = Awaited<ReturnType<(typeof SCENARIOS)[Scenario]>> & {
  cpuMilliseconds: number;
  peakMegabytes: number;
};

const SCENARIOS = { parseOnly, index, edits, branchSwitch };
/** The branch differs in one file out of this many. */
const BRANCH_SPACING = 20;

/** The code that the index would parse, in all languages. It is read beforehand, so that nothing else is timed. */
async function parseOnly({ installDirectory, folder }: Request): Promise<{ milliseconds: number; lines: number }> {
  const { entries } = await new DiskTree([{ name: 'sources', path: folder }], []).list();
  const sources = [];
  for (const { file } of entries) {
    const language = sourceLanguageOf(file);
    if (!language) continue;
    sources.push({
      parser: await loadParser(installDirectory, language),
      text: readFileSync(join(folder, file), 'utf8'),
    });
  }
  const started = performance.now();
  for (const { parser, text } of sources) parser.parseOnly(text);
  const milliseconds = performance.now() - started;
  return { milliseconds, lines: sources.reduce((sum, { text }) => sum + text.split('\n').length - 1, 0) };
}

/** From opening the workspace until the graph and every text field have answered. Cold or not, as the cache is. */
async function index(
  request: Request,
): Promise<{ milliseconds: number; files: number; parsedFiles: number; methods: number; calls: number }> {
  const started = performance.now();
  const workspace = await open(request);
  const summary = await workspace.refresh();
  await search(workspace.codebase);
  await workspace.close();
  return { ...summary, milliseconds: performance.now() - started };
}

/** The first edit of all pays for loading the parser and the declarations, and is counted like the others. */
async function edits(
  request: Request,
): Promise<Record<EditKind, number[]> & { hottest: { name: string; milliseconds: number } }> {
  const workspace = await open(request);
  await workspace.refresh();
  await search(workspace.codebase);
  const targets = await typicalTargets(workspace.codebase);
  const times: Record<EditKind, number[]> = { body: [], signature: [] };
  for (const kind of ['body', 'signature'] as const) {
    for (const target of targets) times[kind].push(await timeEdit(workspace, request.folder, target, kind));
  }
  const target = await mostCalled(workspace.codebase, workspace.codebase.methods);
  const milliseconds = await timeEdit(workspace, request.folder, target, 'signature');
  await workspace.close();
  return { ...times, hottest: { name: target.name, milliseconds } };
}

async function branchSwitch(request: Request): ReturnType<typeof index> {
  const changed = javaFilesIn(request.folder).filter((_, place) => place % BRANCH_SPACING === 0);
  changed.forEach((file, place) =>
    appendFileSync(join(request.folder, file), `\nclass Added${place} { void run() {} }\n`),
  );
  return index(request);
}

async function search(codebase: Codebase): Promise<void> {
  for (const field of ['name', 'body', 'doc', 'literals'] as const) codebase.methodField(field).postings('list');
  for (const field of ['text', 'typeNames', 'path'] as const) codebase.fileField(field).postings('list');
  await codebase.neighbours(codebase.methods.slice(0, 100), 'callers');
}

function open({ installDirectory, folder, cacheDirectory }: Request): Promise<WorkspaceIndex> {
  return WorkspaceIndex.open({ installDirectory, roots: [{ name: 'sources', path: folder }], cacheDirectory });
}

async function main(request: Request): Promise<void> {
  const peakMegabytes = watchMegabytes();
  const result = await SCENARIOS[request.scenario](request);
  const usage = { cpuMilliseconds: processorMilliseconds(), peakMegabytes: peakMegabytes() };
  console.log(JSON.stringify({ ...result, ...usage }));
}

void main(JSON.parse(process.argv[2]!) as Request);
