import type { PipelineState, Run, StageResult } from '../run';
import { retrieveCandidates, SHORTLIST_LENGTH } from '../tools/retrieve-candidates';

/** Ranks again with the rewrite as a further query, and mixes that in as far as its author is trusted. */
export async function retrieve({ rewrite, candidates, competence }: PipelineState, run: Run): Promise<StageResult> {
  if (!rewrite) return {};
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
      return { ...candidate, score: candidate.score + competence.small * (scoreAgain - candidate.score) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, candidates.length);
  return { findings: { candidates: mixed, shortlist: mixed.slice(0, SHORTLIST_LENGTH).map(({ id }) => id) } };
}
