import { memoize } from '../../src/ranking/collections';
import { type Ranker, type Ranking, rankMethods, type RankingRequest } from '../../src/ranking/ranker';
import type { Weights } from '../../src/ranking/weights';

/** The product's ranker for one report, with weights that were fitted without its repository. Each query is ranked once. */
export function heldOutRanker(weights: Weights): Ranker {
  let first: RankingRequest;
  const rankingFor = memoize(async (extraQuery: string | undefined): Promise<Ranking> => {
    const ranking = await rankMethods({ ...first, extraQuery, weights });
    return { ...ranking, top: memoize(ranking.top), files: memoize(ranking.files) };
  });
  return (request) => {
    first ??= request;
    return rankingFor(request.extraQuery);
  };
}
