import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Command } from 'commander';
import { sumOf } from '../../src/ranking/collections';
import { consistencyOf } from '../../src/weighing/consistency';
import { posteriorScores, type Worth } from '../../src/weighing/posterior';
import { runCommand } from '../ranking/command';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import { mean } from '../ranking/statistics';
import { table } from '../ranking/tables';
import type { Recording } from './recordings';
import { intervalOf } from './summary';

const RECORDINGS = join(INSTALL_DIRECTORY, 'bench/agents/recorded');
const WORTH_FILE = join(INSTALL_DIRECTORY, 'src/weighing/worth.json');

/** Each worth runs from no effect, where the search starts and toward which it is drawn, to a limit with its sign. */
const RANGES: Record<keyof Worth, [neutral: number, limit: number]> = {
  lean: [0, 8],
  anyPick: [0, 8],
  firstPick: [0, 8],
  anyHypothesis: [0, -8],
  sureHypothesis: [0, 24],
  confirmed: [0, 24],
  refuted: [0, -12],
  alsoShare: [0.7, 0.3],
  chainShare: [0.01, 0.5],
  leastPrior: [0.0005, 0.01],
};
const NAMES = Object.keys(RANGES) as (keyof Worth)[];
/** In units of one case's log-loss, for a worth at its limit. */
const SHRINKAGE = 2;
const STEPS = [0.2, 0.1, 0.05, 0.02, 0.01];
const FOLDS = 5;

function worthAt(point: number[]): Worth {
  const entries = NAMES.map((name, place) => {
    const [neutral, limit] = RANGES[name];
    return [name, Number((neutral + point[place]! * (limit - neutral)).toPrecision(3))];
  });
  return Object.fromEntries(entries);
}

function scored({ investigation, faulty }: Recording, worth?: Worth): { loss: number; reciprocalRank: number } {
  const ranked = worth ? posteriorScores(investigation, consistencyOf(investigation), worth) : investigation.candidates;
  const hits = ranked.filter(({ id }) => faulty.includes(id));
  const chance = hits.length > 0 ? sumOf(hits, ({ score }) => score) : 1 - sumOf(ranked, ({ score }) => score);
  const rank = hits[0] ? ranked.indexOf(hits[0]) + 1 : Infinity;
  return { loss: -Math.log(Math.max(chance, 1e-6)), reciprocalRank: rank <= 10 ? 1 / rank : 0 };
}

/** Makes the faulty methods as likely as it can, by moving one worth at a time in ever smaller steps. */
function fitWorth(recordings: Recording[]): Worth {
  const lossAt = (point: number[]): number => {
    const worth = worthAt(point);
    return sumOf(recordings, (each) => scored(each, worth).loss) + SHRINKAGE * sumOf(point, (share) => share ** 2);
  };
  let best = { point: NAMES.map(() => 0), loss: Infinity };
  for (const step of STEPS) {
    for (let before = NaN; best.loss !== before;) {
      before = best.loss;
      for (const [place, move] of NAMES.flatMap((_, place) => [[place, step] as const, [place, -step] as const])) {
        const point = best.point.with(place, Math.min(1, Math.max(0, best.point[place]! + move)));
        const loss = lossAt(point);
        if (loss < best.loss) best = { point, loss };
      }
    }
  }
  return worthAt(best.point);
}

async function fit(): Promise<void> {
  const all: (Recording & { model: string })[] = [];
  for (const file of (await readdir(RECORDINGS)).sort()) {
    const lines = (await readFile(join(RECORDINGS, file), 'utf8')).trim().split('\n');
    all.push(...lines.map((line) => ({ ...JSON.parse(line), model: basename(file, '.jsonl') })));
  }
  const cases = [...new Set(all.map((recording) => recording.case))];
  const foldOf = (recording: Recording): number => cases.indexOf(recording.case) % FOLDS;
  const heldOut = Array.from({ length: FOLDS }, (_, fold) => fitWorth(all.filter((each) => foldOf(each) !== fold)));
  const rows = [...new Set(all.map(({ model }) => model))].map((model) => {
    const own = all.filter((recording) => recording.model === model);
    const runs = [own.map((each) => scored(each)), own.map((each) => scored(each, heldOut[foldOf(each)]))];
    const figures = (['reciprocalRank', 'loss'] as const).flatMap((figure) =>
      runs.map((scores) => mean(scores.map((score) => score[figure])).toFixed(3)),
    );
    const gains = own.map((_, place) => runs[1]![place]!.reciprocalRank - runs[0]![place]!.reciprocalRank);
    return [model, String(own.length), ...figures, intervalOf(gains)];
  });
  const figures = ['MRR', 'Log-loss'].flatMap((figure) => [`${figure} alone`, `${figure}, held out`]);
  console.log(table(['Model', 'Cases', ...figures, "MRR's gain, 95% interval"], rows));
  await writeFile(WORTH_FILE, `${JSON.stringify(fitWorth(all), null, 2)}\n`);
}

runCommand(
  new Command('fit:agents').description("Fits what each stage's word is worth on real models' recordings.").action(fit),
);
