import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { CulpritError } from '../../src/protocol/errors';
import { type Case, readCases, type Subset } from '../ranking/cases';
import { listOf, runCommand, wholeNumber } from '../ranking/command';
import { fileNameOf, INSTALL_DIRECTORY } from '../ranking/locations';
import { openCases, type OpenOptions } from '../ranking/open-cases';
import { type Row, summaryOf } from './summary';
import { runTrials, trialsFor } from './trials';

interface Options extends OpenOptions, Subset {
  out: string;
  skill: string;
  ablate?: boolean;
}

async function simulate(casesFile: string, options: Options): Promise<void> {
  const skill = Number(options.skill);
  if (!(skill >= 0 && skill <= 1)) throw new CulpritError('input', '--skill must be a number from 0 to 1.');
  const trials = trialsFor(skill, options.ablate);
  const cases = await readCases(casesFile, options);
  const folder = join(options.out, `skill-${skill}`);
  const fileOf = ({ id }: Case): string => join(folder, `${fileNameOf(id)}.json`);
  await mkdir(folder, { recursive: true });

  const open = cases.filter((entry) => !existsSync(fileOf(entry)));
  let done = cases.length - open.length;
  if (done > 0) console.error(`Keeping ${done} results in ${folder}. Delete it to start again.`);
  for await (const opened of openCases(open, options)) {
    await writeFileAtomic(fileOf(opened.case), JSON.stringify(await runTrials(opened, trials, folder)), {
      fsync: false,
    });
    console.error(`${++done}/${cases.length} ${opened.case.id}`);
  }
  const rows: Row[] = [];
  for (const entry of cases) rows.push(JSON.parse(await readFile(fileOf(entry), 'utf8')));
  console.log(
    summaryOf(
      rows,
      trials.map(({ name }) => name),
    ),
  );
}

runCommand(
  new Command('bench:agents')
    .description('Runs the agents with simulated models of known skill. An interrupted run goes on where it stopped.')
    .argument('<cases>', 'a file of cases, one JSON object a line')
    .requiredOption('--repos <folder>', 'the clones of their repositories')
    .option('--skill <share>', 'how often the partly right model is right', '0.7')
    .option('--out <folder>', 'where results are kept', join(INSTALL_DIRECTORY, '.cache/agents/simulated'))
    .option('--cache <folder>', 'where indexes are kept')
    .option('--keep-indexes', 'keep an index for each commit')
    .option('--share-trees <count>', 'rank up to so many cases in the sources of the earliest', wholeNumber)
    .option('--ablate', 'also run at quick effort, and without each stage')
    .option('--smoke', 'only the cases marked smoke')
    .option('--only <names>', 'only these repositories or case ids', listOf())
    .option('--threads <count>', 'for indexing', wholeNumber)
    .action(simulate),
);
