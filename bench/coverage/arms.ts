import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import { attachedRun } from '../../src/engine/attachments/failing-test';
import { findTest } from '../../src/engine/attachments/find-test';
import { type Attachment, attachmentOf, type Coverage, type CoveredLine } from '../../src/protocol/attachments';
import { maxOf } from '../../src/ranking/collections';
import { readFailure } from '../../src/ranking/failing-test/failure-features';
import { Spectrum } from '../../src/ranking/failing-test/spectrum';
import type { RankingRequest } from '../../src/ranking/ranker';
import { readReport } from '../../src/report/read-report';
import { rank, type Ranked } from '../attachments/rank';
import { TOP } from '../ranking/metrics';
import { reportOf } from '../ranking/cases';
import { hits } from '../ranking/metrics';
import type { CoverageCase, Run } from './cases';

export async function measureArms(
  entry: CoverageCase,
  run: Run,
  context: Pick<RankingRequest, 'codebase' | 'history' | 'weights' | 'attachmentWeights'>,
): Promise<Record<string, Ranked>> {
  const { codebase } = context;
  const { attachments, report: failure } = attachedRun(findTest(run.test, codebase), { ...run, command: '' }, codebase);
  const coverage = attachmentOf(attachments, 'coverage');
  const isFaulty = (method: IndexedMethod): boolean => entry.methods.some((faulty) => hits(method, faulty));

  const measure = (text: string, attachments: Attachment[]): Promise<Ranked> =>
    rank({ ...context, report: readReport(text), attachments }, isFaulty, readFailure);

  const report = reportOf(entry);
  return {
    'Report alone': await rank({ ...context, report: readReport(report) }, isFaulty),
    'Ochiai alone': { chances: coverage ? byOchiai(new Spectrum(coverage, codebase), codebase, isFaulty) : [] },
    'Pasted failure': await measure(failure, []),
    'Test alone': await measure(failure, attachments),
    'Report and coverage files': await measure(report, coverage ? [asTwoFiles(coverage, codebase)] : []),
    'Report and test': await measure(report, attachments),
  };
}

/** Each method has the score of its most suspicious line, and ties fall at random. */
function byOchiai(spectrum: Spectrum, { files }: Codebase, isFaulty: (method: IndexedMethod) => boolean): number[] {
  const scored = [...spectrum.lines]
    .filter(([method]) => !files[method.fileOrdinal]!.isTest)
    .map(([method, lines]) => ({
      method,
      score: maxOf(lines, ([, failing, passing]) => spectrum.ochiai(failing, passing)),
    }));
  const best = maxOf(scored, ({ method, score }) => (isFaulty(method) ? score : 0));
  const above = scored.filter(({ score }) => score > best).length;
  const tied = scored.filter(({ score }) => score === best);
  const faulty = tied.filter(({ method }) => isFaulty(method)).length;
  let isOpen = 1;
  return Array.from({ length: TOP }, (_, at) => {
    const left = tied.length - (at - above);
    const chance = at < above || left <= 0 ? 0 : (isOpen * faulty) / left;
    isOpen -= chance;
    return chance;
  });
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
