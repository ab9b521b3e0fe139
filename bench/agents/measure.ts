import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { locate } from '../../src/investigation/locate';
import { type ModelRecords, openRecords } from '../../src/investigation/trust/records';
import { summariesOf } from '../../src/investigation/trust/summaries';
import { recordLines } from '../../src/export/model-record';
import { connectModels } from '../../src/model/connect';
import type { Models } from '../../src/model/model';
import { Prompts } from '../../src/model/prompts';
import { CulpritError } from '../../src/protocol/errors';
import type { Investigation, ModelStage } from '../../src/protocol/investigation';
import type { Method } from '../../src/protocol/method';
import type { Effort, ModelSettings } from '../../src/protocol/settings';
import { sumOf } from '../../src/ranking/collections';
import { readCases, type Subset } from '../ranking/cases';
import { listOf, runCommand, wholeNumber } from '../ranking/command';
import { fileNameOf, INSTALL_DIRECTORY } from '../ranking/locations';
import { hits } from '../ranking/metrics';
import { type OpenCase, openCases, type OpenOptions } from '../ranking/open-cases';
import { mean } from '../ranking/statistics';
import { table } from '../ranking/tables';
import { heldOutRanker } from './held-out-ranker';
import { type Recording, recordingOf } from './recordings';
import { openSampleCases } from './sample-cases';
import { intervalOf, median, signed } from './summary';
import { type Exchange, recorded, transcriptOf } from './transcript';

interface Options extends Partial<OpenOptions>, Subset, ModelSettings {
  effort: Effort;
  skip?: ModelStage[];
  out: string;
  record?: string;
}

interface Measured {
  id: string;
  /** Of the first faulty method among 100, without the model and with it. */
  ranks: (number | undefined)[];
  investigation: Investigation;
  exchanges: Exchange[];
  recording: Recording;
}

const prompts = new Prompts(join(INSTALL_DIRECTORY, 'prompts'));

async function measure(casesFile: string | undefined, options: Options): Promise<void> {
  const { repos, out } = options;
  if (casesFile && !repos) throw new CulpritError('input', 'Give the folder of clones with --repos.');
  const models = await connectModels(options);
  await mkdir(join(out, 'transcripts'), { recursive: true });
  const cases =
    casesFile && repos ? openCases(await readCases(casesFile, options), { ...options, repos }) : openSampleCases(out);
  const measured: Measured[] = [];
  for await (const open of cases) {
    measured.push(await measureCase(open, models, options));
    console.error(
      `${measured.length} ${open.case.id}: ${measured
        .at(-1)
        ?.ranks.map((rank) => rank ?? '-')
        .join(' to ')}`,
    );
    const recordings = measured.map(({ recording }) => `${JSON.stringify(recording)}\n`);
    if (options.record) await writeFile(options.record, recordings.join(''));
  }
  console.log(`${models.large.name}, ${options.effort}. Transcripts are in ${join(out, 'transcripts')}.\n`);
  console.log(summaryOf(measured));
  for (const record of await summariesOf(openRecords(out))) console.log(`\n${record.name}:`, ...recordLines(record));
}

async function measureCase(open: OpenCase, models: Models, { effort, skip, out }: Options): Promise<Measured> {
  const { case: entry, report, codebase, history } = open;
  const exchanges: Exchange[] = [];
  const connect = async (): Promise<Models> => recorded(models, join(out, 'replies'), exchanges);
  const request = {
    id: entry.id,
    report,
    codebase,
    history,
    prompts,
    settings: { effort, skip, top: 100 },
    records: withoutNewClaims(out),
  };
  const rank = heldOutRanker(open.weights);
  const runs = [await locate(request, rank), await locate({ ...request, connect }, rank)] as const;
  const transcript = [transcriptOf(exchanges), ...runs[1].warnings].join('\n');
  await writeFile(join(out, 'transcripts', `${fileNameOf(entry.id)}.${effort}.txt`), transcript);
  const isFaulty = (method: Method): boolean => entry.methods.some((faulty) => hits(method, faulty));
  const ranks = runs.map(({ suspects }) => suspects.find(isFaulty)?.rank);
  return {
    id: entry.id,
    ranks,
    investigation: runs[1],
    exchanges,
    recording: recordingOf(entry.id, runs[1], isFaulty),
  };
}

/** Trust that moved from case to case would change the prompts of a resumed run, whose kept replies would then be useless. */
function withoutNewClaims(folder: string): ModelRecords {
  const records = openRecords(folder);
  const add = records.add.bind(records);
  let isInQuiz = false;
  records.add = async (id, entry) => {
    if (entry.type !== 'claims' || isInQuiz) await add(id, entry);
    isInQuiz = entry.type === 'answer';
  };
  return records;
}

function summaryOf(measured: Measured[]): string {
  const rows = measured.map(({ id, ranks, investigation: { usage, model, stages }, exchanges }) => [
    id,
    ...ranks.map((rank) => String(rank ?? '-')),
    (model?.trust ?? 0).toFixed(3),
    ...[usage.calls, usage.promptTokens, usage.outputTokens].map(String),
    (sumOf(exchanges, ({ milliseconds }) => milliseconds) / 1000).toFixed(0),
    stages.flatMap(({ name, status }) => (status === 'failed' ? [name] : [])).join(', '),
  ]);
  const reciprocals = measured.map(({ ranks }) => ranks.map((rank = Infinity) => (rank <= 10 ? 1 / rank : 0)));
  const [alone, helped] = [0, 1].map((run) => mean(reciprocals.map((pair) => pair[run]!)).toFixed(3));
  const changes = reciprocals.map(([before = 0, after = 0]) => after - before);
  const change = `${signed(mean(changes))}, 95% interval ${intervalOf(changes)}`;
  const calls = median(measured.map(({ investigation }) => investigation.usage.calls));
  const all = measured.flatMap(({ exchanges }) => exchanges);
  const seconds = sumOf(all, ({ milliseconds }) => milliseconds) / 1000;
  const perSecond = (tokens: (exchange: Exchange) => number): string => (sumOf(all, tokens) / seconds).toFixed(1);
  const heading = ['Case', 'Rank, no model', 'Rank', 'Trust', 'Calls', 'Prompt', 'Output', 'Seconds', 'Fell back'];
  return [
    table(heading, rows),
    `MRR on ${measured.length} cases: ${alone} without the model, ${helped} with it (${change}), in a median of ${calls} calls.`,
    `Over the whole time of its calls, the server read ${perSecond(({ promptTokens }) => promptTokens)} tokens a second and wrote ${perSecond(({ outputTokens }) => outputTokens)}.`,
  ].join('\n\n');
}

runCommand(
  new Command('bench:model')
    .description(
      'Measures the agents with a real model. Replies are kept, so an interrupted run goes on where it stopped.',
    )
    .argument('[cases]', 'a file of cases; without it, three bugs of the example project')
    .option('--repos <folder>', 'the clones of their repositories')
    .option('--model <name>', 'the model to measure')
    .option('--small-model <name>', 'the model that restructures and filters')
    .option('--host <url>', 'the model server')
    .addOption(new Option('--effort <effort>').choices(['quick', 'thorough']).default('thorough'))
    .addOption(new Option('--api <api>').choices(['ollama', 'openai']))
    .option('--skip <stages>', 'leave these stages out', listOf())
    .option('--record <file>', 'write what the model said of each case, for fit:agents')
    .option('--out <folder>', 'where replies and transcripts are kept', join(INSTALL_DIRECTORY, '.cache/agents/real'))
    .option('--cache <folder>', 'where indexes are kept')
    .option('--keep-indexes', 'keep an index for each commit')
    .option('--share-trees <count>', 'rank up to so many cases in the sources of the earliest', wholeNumber)
    .option('--smoke', 'only the cases marked smoke')
    .option('--tiny', 'only the cases marked tiny')
    .option('--only <names>', 'only these repositories or case ids', listOf())
    .option('--threads <count>', 'for indexing', wholeNumber)
    .action(measure),
);
