import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CulpritError } from '../../src/protocol/errors';
import { MODEL_STAGES } from '../../src/protocol/investigation';
import { agentsRanker, type AgentOptions } from './agents-ranker';
import { readCases, type Case, type Subset } from './cases';
import { listOf, runCommand, wholeNumber } from './command';
import { fingerprintOf } from './fingerprint';
import { DEFAULT_CACHE } from './locations';
import { openCases, type OpenOptions } from './open-cases';
import { checkAgainstLucene } from './published-baseline';
import { RANKERS, type Ranker, type RankerName } from './rankers';
import { addToRun, readRun, resultOf, type Result } from './runs';
import { saveSignals, signalsFile } from './saved-signals';
import { calibrationOf, comparisonOf, overviewOf, summaryOf } from './tables';

interface EvalOptions extends Subset, Partial<OpenOptions>, AgentOptions {
  cache: string;
  rankers: RankerName[];
  out?: string;
  saveSignals?: string;
  compare?: string[];
}

interface Run {
  name: string;
  file: string;
  rank: Ranker;
  results: Map<string, Result>;
}

runCommand(
  new Command('npm run eval --')
    .description('Scores the ranking on bug reports whose fixes are known. See bench/README.md.')
    .argument('[cases]', 'a file with one case a line, or a folder of such files')
    .option('--repos <folder>', "the clones of the cases' repositories")
    .option('--rankers <names>', Object.keys(RANKERS).join(', '), listOf(Object.keys(RANKERS)), Object.keys(RANKERS))
    .option('--smoke', 'only the cases marked smoke')
    .option('--tiny', 'only the cases marked tiny')
    .option('--only <names>', 'only these repositories or case ids', listOf())
    .option('--out <folder>', 'where the runs are written and resumed from')
    .option('--save-signals <folder>', 'also save the values of the signals, for "npm run fit"')
    .option('--cache <folder>', 'for indexes, history and model replies', DEFAULT_CACHE)
    .option('--keep-indexes', 'keep an index for each commit: later runs are quicker, and it takes gigabytes')
    .option(
      '--share-trees <count>',
      'let this many cases share the sources of the earliest: quick, and less exact',
      wholeNumber,
    )
    .option('--threads <count>', 'for indexing', wholeNumber)
    .option('--model <name>', 'also score the agents, with this model')
    .option('--small-model <name>', 'the model that restructures and filters')
    .option('--host <url>', 'the model server')
    .addOption(new Option('--effort <effort>', "the agents' effort").choices(['quick', 'thorough']))
    .option('--skip <stages>', `stages to leave out: ${MODEL_STAGES.join(', ')}`, listOf(MODEL_STAGES))
    .option('--compare <runs...>', 'compare two runs that were written earlier, and do nothing else')
    .action((casesFile: string | undefined, options: EvalOptions) =>
      options.compare ? compare(options.compare) : evaluate(casesFile, options),
    ),
);

async function compare(files: string[]): Promise<void> {
  const missing = files.find((file) => !existsSync(file));
  if (missing || files.length !== 2) {
    throw new CulpritError('input', `${missing ? `There is no file ${missing}. ` : ''}Give --compare two runs.`);
  }
  console.log(comparisonOf(await readRun(files[0]!), await readRun(files[1]!)));
}

async function evaluate(casesFile: string | undefined, options: EvalOptions): Promise<void> {
  const { repos, saveSignals: signalsFolder } = options;
  if (!casesFile || !repos) throw new CulpritError('input', 'Usage: npm run eval -- CASES.jsonl --repos FOLDER');
  const cases = await readCases(casesFile, options);
  const runs = await resumeRuns(casesFile, options);
  const lacksSignals = (entry: Case): boolean => !!signalsFolder && !existsSync(signalsFile(signalsFolder, entry));
  const pending = cases.filter((entry) => lacksSignals(entry) || runs.some(({ results }) => !results.has(entry.id)));
  const started = Date.now();
  let done = cases.length - pending.length;
  for await (const open of openCases(pending, { ...options, repos })) {
    for (const { file, rank, results } of runs.filter((run) => !run.results.has(open.case.id))) {
      const result = resultOf(open.case, await rank(open));
      await addToRun(file, result);
      results.set(result.id, result);
    }
    if (signalsFolder && lacksSignals(open.case)) await saveSignals(signalsFolder, open);
    console.error(`${++done}/${cases.length} ${open.case.id}, after ${Math.round((Date.now() - started) / 1000)} s`);
  }
  await printRuns(casesFile, cases, runs);
}

async function resumeRuns(casesFile: string, options: EvalOptions): Promise<Run[]> {
  const folder =
    options.out ?? join(options.cache, 'runs', await fingerprintOf([await readCases(casesFile), options.shareTrees]));
  const rankers = options.rankers.map((name): [string, Ranker] => [name, RANKERS[name]]);
  const agents = await agentsRanker(options);
  if (agents) rankers.unshift(agents);
  return Promise.all(
    rankers.map(async ([name, rank]) => {
      const file = join(folder, `${name}.jsonl`);
      return { name, file, rank, results: new Map((await readRun(file)).map((result) => [result.id, result])) };
    }),
  );
}

async function printRuns(casesFile: string, cases: Case[], runs: Run[]): Promise<void> {
  const finished = runs.map(({ name, results }): [string, Result[]] => [name, cases.map(({ id }) => results.get(id)!)]);
  const [firstName, first] = finished[0]!;
  console.log(`## ${firstName}\n\n${summaryOf(first)}\n`);
  if (first.every(({ chance }) => chance !== undefined)) console.log(`${calibrationOf(first)}\n`);
  for (const [name, results] of finished.slice(1)) {
    console.log(`## ${firstName} against ${name}\n\n${comparisonOf(first, results)}\n`);
  }
  const bm25 = finished.find(([name]) => name === 'bm25');
  const check = bm25 && (await checkAgainstLucene(casesFile, bm25[1]));
  if (check) console.log(`## bm25 against Lucene\n\n${check.text}\n`);
  if (check?.agrees === false) process.exitCode = 1;
  console.log(`## Methods, ${cases.length} cases\n\n${overviewOf(finished)}\n`);
  for (const { file } of runs) console.log(`Wrote ${file}`);
}
