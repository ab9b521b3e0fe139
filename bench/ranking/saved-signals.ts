import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { gatherClues } from '../../src/ranking/clues';
import { sumOf } from '../../src/ranking/collections';
import { measure, unfitted } from '../../src/ranking/measure';
import { tableOf } from '../../src/ranking/signals/feature';
import { readReport } from '../../src/report/read-report';
import type { Case } from './cases';
import { fileNameOf } from './locations';
import { isCode, targetsOf } from './metrics';
import type { OpenCase } from './open-cases';

/** All that fitting needs of a case, besides the values. `fitting/shortlists.py` reads it. */
interface Heading extends Pick<Case, 'id' | 'repo' | 'kind'> {
  faultyFiles: string[];
  targets: number;
  /** Each feature's group, in the order of the columns. */
  groups: Record<string, string>;
  /** For each row: the number of the faulty item that it hits or -1, and what the signals that are not fitted add. */
  places: { file: string; target: number; logOdds: number }[];
}

export function signalsFile(folder: string, { id }: Case): string {
  return join(folder, `${fileNameOf(id)}.signals`);
}

export async function saveSignals(folder: string, open: OpenCase): Promise<void> {
  const clues = await gatherClues(readReport(open.report), open.codebase, false);
  const { readings, features, shortlist } = await measure(clues, open.history, open.weights.firstPass);
  const { id, repo, kind, files, changed } = open.case;
  // A case that lists only methods does not say whether a resource was at fault.
  const judged = shortlist.filter(({ file }) => changed || isCode(file));
  const [targets, given] = [targetsOf(open.case), unfitted(readings)];
  const groups = readings.flatMap(({ group, features = {} }) => Object.keys(features).map((name) => [name, group]));
  const places = judged.map((method) => ({
    file: method.file,
    target: targets.findIndex((isHit) => isHit(method)),
    logOdds: sumOf(given, ({ feature }) => feature(method)),
  }));
  const heading = {
    id,
    repo,
    kind,
    faultyFiles: files,
    targets: targets.length,
    groups: Object.fromEntries(groups),
    places,
  };
  await mkdir(folder, { recursive: true });
  const content = encodeSignals(heading, tableOf([...features.values()], judged));
  await writeFileAtomic(signalsFile(folder, open.case), content, { fsync: false });
}

/** A line of JSON, then the values as 32-bit floats, row by row. */
export function encodeSignals(heading: Heading, values: Float32Array): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(heading)}\n`), new Uint8Array(values.buffer)]);
}
