import { type ModelRecord, SKILLS } from '../../protocol/model-record';
import { answersIn, claimsIn, competenceIn, solutionsIn } from './competence';
import type { Entry, ModelRecords } from './records';

/** Every model's record as the user sees it, by name. */
export async function summariesOf(records: ModelRecords): Promise<ModelRecord[]> {
  const summaries = await Promise.all((await records.ids()).map(async (id) => summaryOf(id, await records.read(id))));
  return summaries.sort((a, b) => a.name.localeCompare(b.name));
}

function summaryOf(id: string, entries: Entry[]): ModelRecord {
  const scored = SKILLS.filter((skill) => answersIn(skill, entries).length > 0);
  const solutions = solutionsIn(entries);
  return {
    id,
    name: entries.findLast((entry) => entry.type === 'name')?.name ?? id,
    competence: Object.fromEntries(scored.map((skill) => [skill, competenceIn(skill, entries)])),
    // The last outcome is that of the deepest stage.
    solved: { all: solutions.length, right: solutions.filter((outcomes) => outcomes.at(-1)?.credit === 1).length },
    claims: claimsIn(entries),
  };
}
