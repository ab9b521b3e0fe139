import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import { CulpritError } from '../../src/protocol/errors';
import { gatherClues } from '../../src/ranking/clues';
import { measure } from '../../src/ranking/measure';
import type { SignalGroup } from '../../src/ranking/signals/signal';
import { readReport } from '../../src/report/read-report';
import type { Case } from './cases';
import { fileNameOf } from './locations';
import type { RankedMethod } from './metrics';
import type { OpenCase } from './open-cases';

/** All that fitting needs of a case. */
export interface SavedSignals {
  case: Case;
  features: { name: string; group: SignalGroup }[];
  /** The shortlist, the first pass's leaders first. */
  methods: RankedMethod[];
  /** One row for each method, one column for each feature. */
  values: Float32Array;
}

export async function measureSignals(open: OpenCase): Promise<SavedSignals> {
  const clues = await gatherClues(readReport(open.report), open.codebase, false);
  const { readings, shortlist } = await measure(clues, open.history, open.weights.firstPass);
  const columns = readings.flatMap(({ features = {} }) => Object.values(features));
  return {
    case: open.case,
    features: readings.flatMap(({ group, features = {} }) => Object.keys(features).map((name) => ({ name, group }))),
    methods: shortlist.map(({ file, name, startLine, endLine }) => ({ file, name, startLine, endLine })),
    values: Float32Array.from(shortlist.flatMap((method) => columns.map((feature) => feature(method)))),
  };
}

export function signalsFile(folder: string, { id }: Case): string {
  return join(folder, `${fileNameOf(id)}.signals`);
}

export async function saveSignals(folder: string, signals: SavedSignals): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(signalsFile(folder, signals.case), serialize(signals), { fsync: false });
}

export async function readSignals(folder: string): Promise<SavedSignals[]> {
  const files = existsSync(folder) ? (await readdir(folder)).filter((file) => file.endsWith('.signals')).sort() : [];
  const saved: SavedSignals[] = [];
  for (const file of files) saved.push(deserialize(await readFile(join(folder, file))));
  if (new Set(saved.map(({ features }) => JSON.stringify(features))).size !== 1) {
    const problem = saved.length === 0 ? 'holds no saved signals' : 'mixes the signals of different versions';
    throw new CulpritError(
      'input',
      `${folder} ${problem}. Run "npm run eval" with --save-signals and an empty folder.`,
    );
  }
  return saved;
}
