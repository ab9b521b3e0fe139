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
import { targetsOf } from './metrics';
import type { OpenCase } from './open-cases';

export function signalsFile(folder: string, { id }: Case): string {
  return join(folder, `${fileNameOf(id)}.signals`);
}

/** Saves all that fitting needs of a case: a line of JSON, then the shortlist's values as 32-bit floats, row by row. */
export async function saveSignals(folder: string, open: OpenCase): Promise<void> {
  const clues = await gatherClues(readReport(open.report), open.codebase, false);
  const { readings, features, shortlist } = await measure(clues, open.history, open.weights.firstPass);
  const { id, repo, kind, files } = open.case;
  const targets = targetsOf(open.case);
  const given = unfitted(readings);
  const heading = {
    ...{ id, repo, kind, faultyFiles: files, targets: targets.length },
    groups: Object.fromEntries(
      readings.flatMap(({ group, features = {} }) => Object.keys(features).map((name) => [name, group])),
    ),
    words: [...clues.query.opening.keys()],
    title: [...clues.query.title.keys()],
    scope: clues.scope.methods.length,
    places: shortlist.map((method) => ({
      file: method.file,
      name: method.name,
      words: clues.words.ofName(method.outline.simpleName),
      target: targets.findIndex((isHit) => isHit(method)),
      logOdds: sumOf(given, ({ feature }) => feature(method)),
    })),
  };
  const values = tableOf([...features.values()], shortlist);
  await mkdir(folder, { recursive: true });
  const content = Buffer.concat([Buffer.from(`${JSON.stringify(heading)}\n`), new Uint8Array(values.buffer)]);
  await writeFileAtomic(signalsFile(folder, open.case), content, { fsync: false });
}
