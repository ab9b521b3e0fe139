import { posix } from 'node:path';
import type { Codebase, IndexedFile } from '../../codebase/codebase';
import type { CoveredLine, CoveredPlace } from '../../protocol/attachments';
import { groupBy } from '../../ranking/collections';

/** By line, how many failing and how many passing runs reached it. */
export type LineRuns = Map<number, { failing: number; passing: number; sameWay?: number; step?: number }>;

/** The files by the name that compiled code has for them. Two modules may each have a file of one name. */
export function filesBySource({ files }: Codebase): Map<string, IndexedFile[]> {
  return groupBy(
    files.filter(({ isCode }) => isCode),
    ({ file, packageName }) => posix.join(packageName.replaceAll('.', '/'), posix.basename(file)),
  );
}

/** Gives each line to the innermost place that holds it. */
export function coveredPlaces({ file }: IndexedFile, runs: LineRuns, codebase: Codebase): CoveredPlace[] {
  const lines = [...runs].sort(([left], [right]) => left - right);
  return [...groupBy(lines, ([line]) => codebase.methodAt(file, line))].flatMap(([place, own]) => {
    if (!place) return [];
    return {
      id: place.id,
      lines: own.map(([line, { failing, passing, sameWay, step }]): CoveredLine => {
        const offset = line - place.startLine;
        return step === undefined ? [offset, failing, passing] : [offset, failing, passing, sameWay, step];
      }),
    };
  });
}
