import { leadersOf } from '../../weighing/rank';
import { competenceFor, type Run, type StageResult } from '../run';
import { retrieveCandidates, SHORTLIST_LENGTH } from '../tools/retrieve-candidates';

/** Ranks again with the rewrite as a further query, and mixes that in as far as its author is trusted. */
export async function retrieve(run: Run): Promise<StageResult> {
  const { rewrite, candidates } = run.journal.current;
  if (!rewrite) return {};
  const competence = await competenceFor('restructure', run);
  const query = [rewrite.symptom, rewrite.expected, ...rewrite.keyTerms].join('\n');
  const again = (await retrieveCandidates(await run.rankWith(query), run.journal.current.settings.top)).candidates;
  const known = new Set(candidates.map(({ id }) => id));
  const newcomers = await Promise.all(
    again.filter(({ id }) => !known.has(id)).map((method) => run.ranking.candidate(method)),
  );

  const scoresAgain = new Map(again.map(({ id, score }) => [id, score]));
  const lowestAgain = again.at(-1)?.score ?? 0;
  const mixed = [...candidates, ...newcomers]
    .map((candidate) => {
      const scoreAgain = scoresAgain.get(candidate.id) ?? Math.min(candidate.score, lowestAgain);
      return { ...candidate, score: candidate.score + competence * (scoreAgain - candidate.score) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, candidates.length);
  const shortlist = leadersOf({ ...run.journal.current, candidates: mixed }, SHORTLIST_LENGTH).map(({ id }) => id);
  run.journal.write({ candidates: mixed, shortlist });
  return {};
}
