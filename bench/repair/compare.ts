// Compares a single prompt, a retrying agent and the adaptive team on small buggy programs, with a real model.
import { Command, Option } from 'commander';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { connectModels } from '../../src/model/connect';
import { Prompts } from '../../src/model/prompts';
import { messageOf } from '../../src/protocol/errors';
import { DEFAULT_REPAIR_BUDGET, type RepairRequest } from '../../src/protocol/repair';
import type { RepairContext } from '../../src/repair/propose-fix';
import { type Arm, ARMS } from './arms';
import { COMPILE, readCases, type RepairCase, score, SOURCE_FILE } from './cases';
import { recordedModel } from './recorded-model';
import { type Result, tableOf } from './tables';

const installDirectory = resolve(__dirname, '../..');
const options = new Command('npm run bench:repair --')
  .description('Runs code that a model wrote, with no sandbox. Needs javac and java on PATH.')
  .option('--data <file>', 'the cases, one JSON object a line', '../shared/bench/repair.jsonl')
  .option('--cases <number>', 'how many to run, spread over categories and levels', Number, Infinity)
  .option('--skip <number>', 'leave out so many of the first, to try prompts on others than those measured', Number, 0)
  .addOption(new Option('--arms <names...>', 'the arms to run').choices(Object.keys(ARMS)).default(Object.keys(ARMS)))
  .option('--host <url>', 'the model server')
  .option('--model <name>', 'the model (default: the best installed)')
  .option('--concurrency <number>', 'cases at a time', Number, 1)
  .option('--calls <number>', "each arm's calls for one case", Number, DEFAULT_REPAIR_BUDGET.calls)
  .option(
    '--output-tokens <number>',
    "each arm's output tokens for one case",
    Number,
    DEFAULT_REPAIR_BUDGET.outputTokens,
  )
  .option('--out <folder>', 'for cached replies and transcripts', '.cache/repair')
  .parse()
  .opts();

async function compare(): Promise<void> {
  if (!existsSync(options.data)) throw new Error(`${options.data} does not exist. Give the cases with --data.`);
  const settings = { host: options.host, model: options.model, concurrency: options.concurrency };
  const { large } = await connectModels(settings);
  const prompts = new Prompts(join(installDirectory, 'prompts'));

  async function runCase(one: RepairCase): Promise<Result[]> {
    const request: RepairRequest = {
      report: one.description,
      target: { file: SOURCE_FILE },
      check: { command: `${COMPILE} ${SOURCE_FILE}` },
      models: settings,
      budget: { calls: options.calls, outputTokens: options.outputTokens },
    };
    return withIndexed(one.buggyCode, async (workspace) => {
      const results: Result[] = [];
      for (const arm of options.arms as Arm[]) {
        const model = recordedModel(large, join(options.out, 'replies'), join(options.out, arm, `${one.id}.txt`));
        const models = { large: model, small: model, concurrency: 1 };
        const attempt = await ARMS[arm]({ ...workspace, request, installDirectory, prompts, models });
        results.push({ ...attempt, of: one, arm, score: attempt.code ? score(one, attempt.code) : undefined });
      }
      console.error(`${one.id}: ${results.map((result) => `${result.arm} ${result.score ?? 'no patch'}`).join(', ')}`);
      return results;
    });
  }

  const queue = pLimit(options.concurrency);
  const cases = readCases(options.data).slice(options.skip, options.skip + options.cases);
  const results = (await Promise.all(cases.map((one) => queue(runCase, one)))).flat();
  console.log(`${large.name}, at most ${options.calls} calls and ${options.outputTokens} output tokens a case\n`);
  console.log(tableOf(results));
}

async function withIndexed<T>(
  code: string,
  use: (workspace: Pick<RepairContext, 'codebase' | 'roots'>) => Promise<T>,
): Promise<T> {
  const [path, cacheDirectory] = ['case', 'index'].map((name) => mkdtempSync(join(tmpdir(), `culprit-${name}-`))) as [
    string,
    string,
  ];
  writeFileSync(join(path, SOURCE_FILE), code);
  const roots = [{ name: 'case', path }];
  const index = await WorkspaceIndex.open({ installDirectory, roots, cacheDirectory });
  try {
    await index.refresh({});
    return await use({ codebase: index.codebase, roots });
  } finally {
    await index.close();
    for (const folder of [path, cacheDirectory]) rmSync(folder, { recursive: true, force: true });
  }
}

compare().catch((error) => {
  console.error(messageOf(error));
  process.exit(1);
});
