import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import { attachedRun } from '../../src/engine/attachments/failing-test';
import { findTest } from '../../src/engine/attachments/find-test';
import { type Attachment, attachmentOf, type Coverage, type CoveredLine } from '../../src/protocol/attachments';
import { gatherClues } from '../../src/ranking/clues';
import { maxOf } from '../../src/ranking/collections';
import { type Failure, type Features, readFailure } from '../../src/ranking/failing-test/failure-features';
import { Spectrum } from '../../src/ranking/failing-test/spectrum';
import shipped from '../../src/ranking/failing-test/weights.json';
import { rankMethods, type RankingRequest } from '../../src/ranking/ranker';
import { logOddsOf } from '../../src/ranking/signals/failing-test';
import { readReport } from '../../src/report/read-report';
import { reportOf } from '../ranking/cases';
import { hits } from '../ranking/metrics';
import type { CoverageCase, Run } from './cases';

const RANKED = 600;

/** A method as the rest of the ranking scores it, so that other weights can be tried without ranking again. */
export interface Row {
  name: string;
  isFaulty: boolean;
  logOdds: number;
  features?: Features;
  isMeasured?: boolean;
}

export interface Measured {
  setting?: Failure['setting'];
  rows: Row[];
}

export const ARMS = [
  'Report alone',
  'Ochiai alone',
  'Pasted failure',
  'Test alone',
  'Report and coverage files',
  'Report and test',
] as const;
export type Arm = (typeof ARMS)[number];

export async function measureArms(
  entry: CoverageCase,
  run: Run,
  context: Pick<RankingRequest, 'codebase' | 'history' | 'weights'>,
): Promise<Record<Arm, Measured>> {
  const { codebase } = context;
  const { attachments, report: failure } = attachedRun(findTest(run.test, codebase), { ...run, command: '' }, codebase);
  const coverage = attachmentOf(attachments, 'coverage');
  const isFaulty = (method: IndexedMethod): boolean => entry.methods.some((faulty) => hits(method, faulty));

  async function measure(text: string, attachments: Attachment[]): Promise<Measured> {
    const report = readReport(text);
    const ranking = await rankMethods({ ...context, report, attachments });
    const clues = await gatherClues(report, codebase, false, attachments);
    const failure = readFailure(clues);
    const isMeasured = failure?.spectrum && ((place: IndexedMethod): boolean => failure.spectrum!.isMeasured(place));
    const own = failure && logOddsOf(failure.features, shipped[failure.setting], isMeasured);
    const rows = (await ranking.top(RANKED)).map(({ id, name, score }): Row => {
      const method = clues.scope.outermost(codebase.method(id)!);
      const logOdds = Math.log(score + Number.MIN_VALUE) - (own?.(method) ?? 0);
      return {
        name,
        isFaulty: isFaulty(method),
        logOdds,
        features: failure?.features.get(method),
        isMeasured: isMeasured?.(method),
      };
    });
    return { setting: failure?.setting, rows };
  }

  const report = reportOf(entry);
  return {
    'Report alone': await measure(report, []),
    'Ochiai alone': { rows: coverage ? byOchiai(new Spectrum(coverage, codebase), codebase, isFaulty) : [] },
    'Pasted failure': await measure(failure, []),
    'Test alone': await measure(failure, attachments),
    'Report and coverage files': await measure(report, coverage ? [asTwoFiles(coverage, codebase)] : []),
    'Report and test': await measure(report, attachments),
  };
}

/** Each method has the score of its most suspicious line. */
function byOchiai(spectrum: Spectrum, { files }: Codebase, isFaulty: (method: IndexedMethod) => boolean): Row[] {
  return [...spectrum.lines]
    .filter(([method]) => !files[method.fileOrdinal]!.isTest)
    .map(([method, lines]) => ({
      name: method.name,
      isFaulty: isFaulty(method),
      logOdds: maxOf(lines, ([, failing, passing]) => spectrum.ochiai(failing, passing)),
    }));
}

/** What one report of the failing test and one of all passing tests would hold. */
function asTwoFiles({ places, passingRuns }: Coverage, { files }: Codebase): Coverage {
  const merged = ([offset, failing, passing]: CoveredLine): CoveredLine => [offset, failing, Math.min(passing, 1)];
  return {
    kind: 'coverage',
    failingRuns: 1,
    passingRuns: Math.min(passingRuns, 1),
    places: places.map(({ id, lines }) => ({ id, lines: lines.map(merged) })),
    measuredFiles: files.flatMap(({ file, isCode }) => (isCode ? file : [])),
  };
}
