import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ATTACHMENT_WEIGHTS, type AttachmentWeights } from '../../src/ranking/attachment-weights';
import { groupBy } from '../../src/ranking/collections';
import { FITTED_FOLDER, INSTALL_DIRECTORY } from '../ranking/locations';
import { fitWeights } from './fit';
import priors from './priors.json';
import { reordered } from './rank';
import { type Bug, printTable } from './results';

const HELD_OUT_FILE = join(INSTALL_DIRECTORY, 'bench/attachments/held-out.json');
const SHIPPED_FILE = join(FITTED_FOLDER, 'attachments.json');

/** Set by judgment before any bug was run. Three repositories are too few to fit from nothing. */
const PRIORS: AttachmentWeights = priors;

type HeldOut = Record<string, Partial<AttachmentWeights>>;

/** The weights that were fitted without a repository. The shipped ones have never seen one that has none. */
export function attachmentWeightsWithout(repo: string): AttachmentWeights {
  return { ...ATTACHMENT_WEIGHTS, ...read<HeldOut>(HELD_OUT_FILE)[repo] };
}

/** Writes new weights, and prints what they make of the saved rankings. */
export function refit(bugs: Bug[]): void {
  writeWeights(bugs);
  console.log('\nReordered by the weights that were just fitted without each repository:\n');
  printTable(
    bugs.map((bug) => {
      const weights = attachmentWeightsWithout(bug.repo);
      const arms = Object.entries(bug.arms).map(([name, ranked]) => [name, reordered(ranked, weights)]);
      return { ...bug, arms: Object.fromEntries(arms) };
    }),
  );
}

/** Fits the settings that the bugs were ranked in: on all of them for Culprit, and without each repository. */
function writeWeights(bugs: Bug[]): void {
  const heldOut = read<HeldOut>(HELD_OUT_FILE);
  for (const repo of new Set(bugs.map(({ repo }) => repo))) {
    heldOut[repo] = { ...heldOut[repo], ...fitted(bugs.filter((bug) => bug.repo !== repo)) };
  }
  write(HELD_OUT_FILE, heldOut);
  write(SHIPPED_FILE, { ...read<AttachmentWeights>(SHIPPED_FILE), ...fitted(bugs) });
}

function fitted(bugs: Bug[]): Partial<AttachmentWeights> {
  const lists = bugs.flatMap(({ arms }) => Object.values(arms)).filter(({ setting }) => setting);
  return Object.fromEntries(
    [...groupBy(lists, ({ setting }) => setting)].map(([setting, own]) => [
      setting,
      fitWeights(
        own.map(({ rows }) => rows!),
        PRIORS[setting!],
      ),
    ]),
  );
}

function read<Value>(file: string): Value {
  return JSON.parse(readFileSync(file, 'utf8'));
}

function write(file: string, value: object): void {
  writeFileSync(file, `${JSON.stringify(value, undefined, 2)}\n`);
}
