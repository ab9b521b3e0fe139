import { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import writeFileAtomic from 'write-file-atomic';
import { CulpritError } from '../../src/protocol/errors';
import { SIGNAL_GROUPS, type SignalGroup } from '../../src/ranking/signals/signal';
import type { FeatureWeights, Weights } from '../../src/ranking/weights';
import { runCommand } from './command';
import { holdOutEachRepository } from './fitting/cross-validation';
import { examplesOf } from './fitting/examples';
import { fitListwise, type Recipe } from './fitting/listwise';
import { FINAL_RECIPE, FIRST_PASS_FEATURES, FIRST_PASS_RECIPE } from './fitting/recipes';
import { HELD_OUT_WEIGHTS_FILE, WEIGHTS_FILE } from './locations';
import type { Result } from './runs';
import { readSignals, type SavedSignals } from './saved-signals';
import { overviewOf } from './tables';

runCommand(
  new Command('npm run fit --')
    .description(
      'Fits the weights that ship, and for each repository those that the evaluation uses, fitted without it.',
    )
    .argument('<signals>', 'the folder that "npm run eval -- --save-signals" wrote')
    .option('--ablate', 'write nothing, and show what each group of signals is worth')
    .action(async (folder: string, { ablate }: { ablate?: boolean }) => {
      const saved = await readSignals(folder);
      if (new Set(saved.map((signals) => signals.case.repo)).size < 2) {
        throw new CulpritError(
          'input',
          `${folder} has the cases of one repository. Holding one out takes two or more.`,
        );
      }
      await (ablate ? printAblation(saved) : fit(saved));
    }),
);

function featuresIn(saved: SavedSignals[], isKept: (group: SignalGroup) => boolean): string[] {
  return saved[0]!.features.filter(({ group }) => isKept(group)).map(({ name }) => name);
}

async function fit(saved: SavedSignals[]): Promise<void> {
  const parts: [keyof Weights, string[], Recipe][] = [
    ['firstPass', FIRST_PASS_FEATURES, FIRST_PASS_RECIPE],
    ['withHistory', featuresIn(saved, () => true), FINAL_RECIPE],
    ['withoutHistory', featuresIn(saved, (group) => group !== 'history'), FINAL_RECIPE],
  ];
  const shipped: Record<string, FeatureWeights> = {};
  const heldOut: Record<string, Record<string, FeatureWeights>> = {};
  const runs = parts.map(([part, names, recipe]): [string, Result[]] => {
    console.error(`Fitting ${part}: ${names.length} features`);
    shipped[part] = fitListwise(examplesOf(saved, names), names, recipe);
    const { weights, results } = holdOutEachRepository(saved, names, recipe);
    for (const [repo, own] of weights) heldOut[repo] = { ...heldOut[repo], [part]: own };
    return [part, results];
  });
  console.log(`${saved.length} saved shortlists, each repository held out:\n\n${overviewOf(runs)}\n`);
  await writeJson(WEIGHTS_FILE, shipped);
  await writeJson(HELD_OUT_WEIGHTS_FILE, heldOut);
}

async function writeJson(filepath: string, value: unknown): Promise<void> {
  await writeFileAtomic(
    filepath,
    await format(JSON.stringify(value), { ...(await resolveConfig(filepath)), filepath }),
  );
  console.log(`Wrote ${filepath}`);
}

/** Groups overlap, so each is both added to those before it and taken from the whole. */
function printAblation(saved: SavedSignals[]): void {
  const run = (name: string, isKept: (group: SignalGroup) => boolean): [string, Result[]] => {
    console.error(name);
    return [name, holdOutEachRepository(saved, featuresIn(saved, isKept), FINAL_RECIPE).results];
  };
  const added = SIGNAL_GROUPS.map((last, place) => run(`+ ${last}`, (group) => SIGNAL_GROUPS.indexOf(group) <= place));
  const removed = SIGNAL_GROUPS.map((gone) => run(`all but ${gone}`, (group) => group !== gone));
  console.log(overviewOf([...added, ...removed]));
}
