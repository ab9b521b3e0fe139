// Ranks the bugs that gather.ts ran, with the weights of the failing test fitted on the other repositories.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommitStore } from '../../src/codebase/history/commit-store';
import { historyAt } from '../../src/codebase/history/history';
import { groupBy, memoize, sumOf } from '../../src/ranking/collections';
import type { Features } from '../../src/ranking/failing-test/failure-features';
import { logOddsOf } from '../../src/ranking/signals/failing-test';
import { runCommand } from '../ranking/command';
import { readHeldOutWeights } from '../ranking/held-out';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import { type Arm, ARMS, measureArms, type Measured, type Row } from './arms';
import { type CaseOptions, checkedOut, type CoverageCase, readCoverageCases, runOf } from './cases';
import { fitWeights } from './fit';
import { caseCommand } from './options';

const SETTINGS = ['run', 'coverage', 'pasted'] as const;
const WEIGHTS_FILE = join(INSTALL_DIRECTORY, 'src/ranking/failing-test/weights.json');

interface Bug {
  repo: string;
  arms: Record<Arm, Measured>;
}

async function score(options: CaseOptions & { write?: boolean }): Promise<void> {
  const bugs = await measureAll(options);
  const fitted = (setting: string, bugs: Bug[]): Features =>
    fitWeights(
      bugs.flatMap(({ arms }) =>
        ARMS.flatMap((arm) => (arm !== 'Report alone' && arms[arm].setting === setting ? [arms[arm].rows] : [])),
      ),
    );
  const heldOut = memoize((repo: string) =>
    memoize((setting: string) =>
      fitted(
        setting,
        bugs.filter((bug) => bug.repo !== repo),
      ),
    ),
  );
  const chancesOf = ({ repo, arms }: Bug, arm: Arm): number[] => {
    const { setting, rows } = arms[arm];
    const features = new Map(rows.flatMap((row) => (row.features ? [[row, row.features] as const] : [])));
    const isMeasured = setting === 'pasted' ? undefined : (row: Row): boolean => row.isMeasured!;
    const own = setting && logOddsOf(features, heldOut(repo)(setting), isMeasured);
    return chancesOfFirstHit(rows.map((row) => ({ ...row, logOdds: row.logOdds + (own?.(row) ?? 0) })));
  };

  console.log('| Bugs | Given | MRR | HIT@1 | HIT@10 |\n| --- | --- | --- | --- | --- |');
  for (const [name, own] of [['all', bugs] as const, ...groupBy(bugs, ({ repo }) => repo)]) {
    for (const arm of ARMS) {
      const chances = own.flatMap((bug) => [...chancesOf(bug, arm).entries()]);
      const mean = (worth: (rank: number) => number): string =>
        (sumOf(chances, ([at, chance]) => chance * worth(at + 1)) / own.length).toFixed(3);
      const figures = [mean((rank) => 1 / rank), mean((rank) => Number(rank === 1)), mean(() => 1)];
      console.log(`| ${name}, ${own.length} | ${arm} | ${figures.join(' | ')} |`);
    }
  }
  if (!options.write) return;
  const weights = Object.fromEntries(SETTINGS.map((setting) => [setting, fitted(setting, bugs)]));
  writeFileSync(WEIGHTS_FILE, `${JSON.stringify(weights, undefined, 2)}\n`);
}

/** For each of the first ten places, the chance that the first faulty method stands there. Ties fall at random. */
function chancesOfFirstHit(rows: Row[]): number[] {
  const best = Math.max(...rows.filter(({ isFaulty }) => isFaulty).map(({ logOdds }) => logOdds));
  const above = rows.filter(({ logOdds }) => logOdds > best).length;
  const tied = rows.filter(({ logOdds }) => logOdds === best);
  const faulty = tied.filter(({ isFaulty }) => isFaulty).length;
  let isOpen = 1;
  return Array.from({ length: 10 }, (_, at) => {
    const left = tied.length - (at - above);
    const chance = at < above || left <= 0 ? 0 : (isOpen * faulty) / left;
    isOpen -= chance;
    return chance;
  });
}

async function measureAll(options: CaseOptions): Promise<Bug[]> {
  const fileOf = ({ id }: CoverageCase): string => join(options.cache, 'measured', `${id}.json`);
  mkdirSync(join(options.cache, 'measured'), { recursive: true });
  // The shipped weights have never seen a repository that has no held-out ones.
  const heldOut = await readHeldOutWeights();
  const storeOf = memoize((folder: string) => CommitStore.open(`${folder}.commits`));
  for await (const [entry, checkout] of checkedOut(
    options,
    (entry) => Boolean(runOf(options, entry)) && !existsSync(fileOf(entry)),
  )) {
    const [codebase, store] = [await checkout.moveTo(entry), await storeOf(checkout.folder)];
    const history = await historyAt([{ name: 'case', path: checkout.clone }], entry.commit, store);
    const arms = await measureArms(entry, runOf(options, entry)!, { codebase, history, weights: heldOut(entry.repo) });
    writeFileSync(fileOf(entry), JSON.stringify(arms));
    await store.save();
  }
  return readCoverageCases(options)
    .filter((entry) => existsSync(fileOf(entry)))
    .map((entry) => ({ repo: entry.repo, arms: JSON.parse(readFileSync(fileOf(entry), 'utf8')) }));
}

runCommand(
  caseCommand('npm run bench:coverage --')
    .description('Rankings are kept in the folder "measured" of the cache. Remove it when the ranker changes.')
    .option('--write', "replace Culprit's weights with those fitted on all repositories")
    .action(score),
);
