import type { History } from '../../src/codebase/history/history';
import { rankMethods } from '../../src/ranking/ranker';
import { readReport } from '../../src/report/read-report';
import { fieldedSearch, plainBm25 } from './baselines';
import { DEPTH, type RankedLists } from './metrics';
import type { OpenCase } from './open-cases';

export type Ranker = (open: OpenCase) => Promise<RankedLists>;

/** The rankers that need no model. */
export const RANKERS = {
  culprit: (open) => instantRanking(open, open.history),
  'no-history': (open) => instantRanking(open, undefined),
  bm25: plainBm25(),
  bluir: fieldedSearch,
} satisfies Record<string, Ranker>;

export type RankerName = keyof typeof RANKERS;

async function instantRanking({ report, codebase, weights }: OpenCase, history?: History): Promise<RankedLists> {
  const ranking = await rankMethods({ report: readReport(report), codebase, history, weights });
  const methods = await ranking.top(DEPTH);
  return { methods, files: ranking.files(DEPTH), chance: methods[0]?.score ?? 0, match: ranking.match };
}
