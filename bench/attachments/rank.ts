import type { IndexedMethod } from '../../src/codebase/codebase';
import { type AttachmentWeights, type Features, type Setting, weightedSum } from '../../src/ranking/attachment-weights';
import { type Clues, gatherClues } from '../../src/ranking/clues';
import { bestOf } from '../../src/ranking/collections';
import { rankMethods, type RankingRequest } from '../../src/ranking/ranker';
import { TOP } from '../ranking/metrics';

const ROWS = 300;

/** A method with its log-odds from all but the attachment's features, so that a fit need not rank again. */
export interface Row {
  name: string;
  isFaulty: boolean;
  logOdds: number;
  features: Features;
}

export interface Ranked {
  /** For each of the first ten places, the chance that the first faulty method stands there. */
  chances: number[];
  setting?: Setting;
  rows?: Row[];
}

type Featured = { setting: Setting; features: ReadonlyMap<IndexedMethod, Features> };

/** Ranks as the product does. With `featured`, it keeps the rows for a fit too. */
export async function rank(
  request: RankingRequest,
  isFaulty: (method: IndexedMethod) => boolean,
  featured?: (clues: Clues) => Featured | undefined,
): Promise<Ranked> {
  const { report, codebase, attachments, attachmentWeights } = request;
  const ranking = await rankMethods(request);
  const top = await ranking.top(featured ? ROWS : TOP);
  const chances = certainAt(top.findIndex(({ id }) => isFaulty(codebase.method(id)!)));
  const clues = featured && (await gatherClues(report, codebase, false, attachments, attachmentWeights));
  const found = clues && featured(clues);
  if (!found) return { chances };
  const { setting } = found;
  const rows = top.flatMap(({ id, name }): Row | [] => {
    const method = clues.scope.outermost(codebase.method(id)!);
    // Elsewhere a place without features did not run or did not change, and what that costs is not fitted.
    const features = found.features.get(method) ?? (setting === 'pasted' ? {} : undefined);
    if (!features) return [];
    const logOdds = ranking.logOdds(method) - weightedSum(features, clues.attachmentWeights[setting]);
    return { name, isFaulty: isFaulty(method), logOdds, features };
  });
  return { chances, setting, rows };
}

/** The saved rows in the order that other weights give them. The shortlist stays that of the first ranking. */
export function reordered(ranked: Ranked, weights: AttachmentWeights): Ranked {
  const { setting, rows } = ranked;
  if (!setting || !rows) return ranked;
  const top = bestOf(rows, ({ logOdds, features }) => logOdds + weightedSum(features, weights[setting]), TOP);
  return { chances: certainAt(top.findIndex(({ isFaulty }) => isFaulty)) };
}

function certainAt(place: number): number[] {
  return Array.from({ length: TOP }, (_, at) => Number(at === place));
}
