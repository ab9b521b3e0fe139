import { contentHash } from '../../codebase/fingerprint';
import type { Investigation } from '../../protocol/investigation';
import { type Skill, SKILLS } from '../../protocol/model-record';
import { CATEGORY_FLOORS, conclusionOf } from '../../weighing/conclusion';
import { FIRST_PICKS, markLeans, markPicks, markScores } from './marks';
import type { ModelRecords, Outcome } from './records';

/** Enters how each model did, now that the user has named the culprit. A later entry replaces an earlier one. */
export async function recordSolution(investigation: Investigation, records: ModelRecords): Promise<void> {
  const { id: investigationId, authors = {}, solution } = investigation;
  const all = solution ? SKILLS.flatMap((skill) => outcomeIn(skill, investigation, solution.id) ?? []) : [];
  const report = contentHash(investigation.report.trim());
  const known = await records.ids();
  // A record that has been reset since stays empty.
  for (const id of new Set(Object.values(authors).filter((author) => known.includes(author)))) {
    const outcomes = all.filter(({ skill }) => authors[skill] === id);
    await records.add(id, { type: 'solution', investigation: investigationId, report, outcomes });
  }
}

/** Undefined where the model backed nothing, or was never shown the culprit by a stage that cannot look further. */
function outcomeIn(skill: Skill, investigation: Investigation, culpritId: string): Outcome | undefined {
  const { candidates, screening, picks, inquiries } = investigation;
  // A model that only repeats the first ranking is right as often as that is.
  const prior = candidates.find(({ id }) => id === culpritId)?.score;
  const ofBacking = (scored: { id: string; score: number }[]): Outcome | undefined => {
    const backed = scored.filter(({ score }) => score >= CATEGORY_FLOORS.high);
    return backed.length > 0 ? { skill, credit: markScores(backed, culpritId), luck: prior ?? 0 } : undefined;
  };
  switch (skill) {
    case 'screen': {
      const credit = markLeans(screening?.leans ?? [], culpritId);
      return credit === undefined ? undefined : { skill, credit, luck: 0.5 };
    }
    case 'filter':
      if (!picks || prior === undefined) return undefined;
      return { skill, credit: markPicks(picks.methodIds, culpritId), luck: Math.min(1, FIRST_PICKS * prior) };
    case 'hypothesize':
      return ofBacking(inquiries.map(({ start, hypothesis }) => ({ id: start.id, score: hypothesis.confidence ?? 0 })));
    case 'observe': {
      const tested = inquiries.flatMap((inquiry) => {
        const conclusion = inquiry.origin === 'user' ? undefined : conclusionOf(inquiry);
        return conclusion ? [{ id: conclusion.blamed, score: conclusion.belief, ...inquiry.hypothesis.verdict }] : [];
      });
      const isPartOfFix = tested.some(({ id, role }) => id === culpritId && role === 'also');
      return isPartOfFix ? { skill, credit: 1, luck: prior ?? 0 } : ofBacking(tested);
    }
  }
}
