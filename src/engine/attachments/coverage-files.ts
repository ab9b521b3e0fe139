import { basename } from 'node:path';
import type { Codebase, IndexedFile } from '../../codebase/codebase';
import type { CoverageRequest } from '../../protocol/attachments';
import { CulpritError } from '../../protocol/errors';
import { type MeasuredSource, readJacocoXml } from '../../running/coverage/jacoco-xml';
import type { AttachContext, Attached } from './attach';
import { coveredPlaces, filesBySource, type LineRuns } from './covered-places';

/** A report counts as being of another version once this share of the files that ran no longer fit it. */
const MOST_CHANGED = 1 / 4;
const NO_CODE = /^\s*(\/\/.*|\/\*\*?|\*\/)?\s*$/;

/** One report, in the workspace's terms. */
interface Run {
  /** The lines that ran in each file that the report speaks of. */
  lines: Map<IndexedFile, number[]>;
  /** Files that ran, and have changed since. They are not in `lines`. */
  changed: IndexedFile[];
}

/** Reads JaCoCo reports that the user already has. One that does not fit the workspace is left out, with a warning. */
export async function attachCoverage({ failing, passing }: CoverageRequest, context: AttachContext): Promise<Attached> {
  if (failing.length === 0) {
    throw new CulpritError('input', 'Coverage of passing runs needs the coverage of a failing run to compare it with.');
  }
  const warnings: string[] = [];
  const counts = { failing: 0, passing: 0 };
  const reached = new Map<IndexedFile, LineRuns>();
  for (const [outcome, paths] of [['failing', failing] as const, ['passing', passing] as const]) {
    for (const path of new Set(paths)) {
      context.onProgress(`Reading ${basename(path)}`);
      const run = await readRun(path, context);
      const fault = faultOf(run);
      if (fault) warnings.push(`The coverage in ${path} was not used: ${fault}`);
      else if (run.changed.length > 0) warnings.push(`The coverage in ${path} was used in part: ${otherVersion(run)}`);
      if (fault) continue;
      counts[outcome]++;
      addRun(reached, run, outcome);
    }
  }
  if (counts.failing === 0) return { attachments: [], warnings };
  const coverage = {
    kind: 'coverage' as const,
    failingRuns: counts.failing,
    passingRuns: counts.passing,
    places: [...reached].flatMap(([file, runs]) => coveredPlaces(file, runs, context.codebase)),
    measuredFiles: [...reached.keys()].map(({ file }) => file),
  };
  return { attachments: [coverage], warnings, report: failing.map((path) => basename(path, '.xml')).join(', ') };
}

async function readRun(path: string, { codebase, signal }: AttachContext): Promise<Run> {
  const files = filesBySource(codebase);
  const run: Run = { lines: new Map(), changed: [] };
  for await (const measured of readJacocoXml(path, signal)) {
    const namesakes = files.get(measured.source) ?? [];
    let isPlaced = false;
    for (const file of namesakes) {
      if (measured.ranLines.length > 0 && !(await fits(measured, file, codebase))) continue;
      run.lines.set(file, [...new Set([...(run.lines.get(file) ?? []), ...measured.ranLines])]);
      isPlaced = true;
    }
    if (!isPlaced) run.changed.push(...namesakes);
  }
  return run;
}

/** Code that moved leaves the report with code on empty lines, or with methods where others now stand. */
async function fits({ codeLines, methods }: MeasuredSource, file: IndexedFile, codebase: Codebase): Promise<boolean> {
  const lines = (await codebase.text(file.file)).split('\n');
  // Line 1 is where compilers put code that has no line.
  if (codeLines.some((line) => line > 1 && NO_CODE.test(lines[line - 1] ?? ''))) return false;
  const declared = new Set(file.methods.map(({ outline }) => outline.simpleName));
  const named = methods.filter(({ name }) => declared.has(name) && !name.startsWith('<'));
  const inPlace = named.filter(({ name, line }) =>
    file.methods.some((place) => place.outline.simpleName === name && place.startLine <= line && line <= place.endLine),
  );
  return inPlace.length * 2 >= named.length;
}

function faultOf(run: Run): string | undefined {
  const ran = [...run.lines.values()].filter((lines) => lines.length > 0).length;
  if (run.changed.length > 0 && run.changed.length >= (ran + run.changed.length) * MOST_CHANGED) {
    return otherVersion(run);
  }
  if (run.lines.size === 0) return 'it is of another project, since none of its source files is in this workspace.';
  return ran === 0
    ? "it shows none of this workspace's code as run. Check that JaCoCo's agent was attached."
    : undefined;
}

function otherVersion({ changed }: Run): string {
  const names = changed.slice(0, 3).map(({ file }) => basename(file));
  const more = changed.length > names.length ? ` and ${changed.length - names.length} more` : '';
  return `it is of another version of ${names.join(', ')}${more}. Record it again with the code as it is now.`;
}

/** Failing runs come first, and only their lines are kept. */
function addRun(reached: Map<IndexedFile, LineRuns>, run: Run, outcome: 'failing' | 'passing'): void {
  for (const [file, lines] of run.lines) {
    if (outcome === 'failing' && !reached.has(file)) reached.set(file, new Map());
    const runs = reached.get(file);
    for (const line of lines) {
      if (outcome === 'failing' && !runs?.has(line)) runs?.set(line, { failing: 0, passing: 0 });
      const counts = runs?.get(line);
      if (counts) counts[outcome]++;
    }
  }
}
