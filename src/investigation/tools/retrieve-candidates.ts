import type { Investigation } from '../../protocol/investigation';
import type { Ranking } from '../../ranking/ranker';

/** How many candidates the filter sees. */
export const CANDIDATE_COUNT = 100;
export const SHORTLIST_LENGTH = 10;
/** Kept beyond `top`, so that ruling suspects out leaves the list full. */
const SPARE_PLACES = 25;

export type Retrieved = Pick<Investigation, 'candidates' | 'fileOrder' | 'shortlist'>;

/** The best methods and files of a ranking. The shortlist stands until the filter has a better one. */
export async function retrieveCandidates(ranking: Ranking, top: number): Promise<Retrieved> {
  const candidates = await ranking.top(Math.max(CANDIDATE_COUNT, top + SPARE_PLACES));
  return {
    candidates,
    fileOrder: ranking.files(top + SPARE_PLACES),
    shortlist: candidates.slice(0, SHORTLIST_LENGTH).map(({ id }) => id),
  };
}
