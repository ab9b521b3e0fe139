import { Command } from 'commander';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import writeFileAtomic from 'write-file-atomic';
import { CulpritError } from '../../src/protocol/errors';
import { readCases, type Subset } from './cases';
import { listOf, runCommand, wholeNumber } from './command';
import { DEFAULT_CACHE, FITTED_FOLDER, HELD_OUT_FOLDER, INSTALL_DIRECTORY } from './locations';
import { openCases } from './open-cases';
import { saveSignals, signalsFile } from './saved-signals';

/** A tree is worth indexing if this share of a batch can use it. */
const LEAST_SHARING = 0.25;

interface FitOptions extends Subset {
  cases?: string[];
  repos?: string;
  cache: string;
  shareTrees: number;
  gatherOnly?: boolean;
  firstPass?: boolean;
  force?: boolean;
  ablate?: boolean;
  study?: string[];
  python: string;
}

runCommand(
  new Command('npm run fit --')
    .description(
      'Gathers the signals that are missing, and fits the scorer that ships and those that the evaluation uses.',
    )
    .argument('<signals>', 'the folder in which signals are kept')
    .option('--cases <paths...>', 'files or folders of cases to gather first')
    .option('--repos <folder>', "the clones of the cases' repositories")
    .option('--only <names>', 'gather only these repositories or case ids', listOf())
    .option('--share-trees <count>', 'let this many cases share the sources of the earliest', wholeNumber, 40)
    .option('--cache <folder>', 'for history', DEFAULT_CACHE)
    .option('--gather-only', 'fit nothing')
    .option('--first-pass', 'fit the first pass instead; the signals must then be gathered anew')
    .option('--force', 'write the fit even if it ranks worse than the present one')
    .option(
      '--study <names>',
      'write nothing, and compare models, sizes or groups',
      listOf(['models', 'sizes', 'groups']),
    )
    .option('--ablate', 'the same as --study groups')
    .option('--python <program>', 'one that has NumPy', 'python3')
    .action(async (folder: string, options: FitOptions) => {
      const { cases, gatherOnly, firstPass, ablate, study = ablate ? ['groups'] : undefined, python } = options;
      if (cases) await gather(folder, cases, options);
      if (gatherOnly) return;
      if (study) return runPython(python, 'study.py', folder, ...study);
      runPython(
        python,
        'fit.py',
        firstPass ? 'first-pass' : 'scorer',
        folder,
        FITTED_FOLDER,
        HELD_OUT_FOLDER,
        ...(options.force ? ['--force'] : []),
      );
      await Promise.all([FITTED_FOLDER, HELD_OUT_FOLDER].map(formatFiles));
    }),
);

async function gather(folder: string, paths: string[], { repos, only, cache, shareTrees }: FitOptions): Promise<void> {
  if (!repos) throw new CulpritError('input', 'Give --repos, the folder of clones, with --cases.');
  const all = (await Promise.all(paths.map((path) => readCases(path)))).flat();
  const chosen = all.filter(({ id, repo }) => !only || only.includes(id) || only.includes(repo));
  const missing = chosen.filter((entry) => !existsSync(signalsFile(folder, entry)));
  const leastSharing = Math.ceil(shareTrees * LEAST_SHARING);
  let done = chosen.length - missing.length;
  for await (const open of openCases(missing, { repos, cache, shareTrees, leastSharing, threads: 1 })) {
    await saveSignals(folder, open);
    console.error(`${++done}/${chosen.length} ${open.case.id}`);
  }
}

function runPython(python: string, script: string, ...words: string[]): void {
  const path = join(INSTALL_DIRECTORY, 'bench/ranking/fitting', script);
  const { status, error } = spawnSync(python, ['-B', path, ...words], { stdio: 'inherit' });
  if (error) throw new CulpritError('input', `${python} did not start. Install Python with NumPy, or give --python.`);
  if (status !== 0) throw new CulpritError('input', `${script} stopped, for the reason above.`);
}

async function formatFiles(folder: string): Promise<void> {
  for (const filepath of (await readdir(folder)).map((name) => join(folder, name))) {
    const options = { ...(await resolveConfig(filepath)), filepath };
    await writeFileAtomic(filepath, await format(await readFile(filepath, 'utf8'), options));
  }
}
