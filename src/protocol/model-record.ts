/** The kinds of question that a model is trusted for apart, each named after its stage. */
export const SKILLS = ['screen', 'filter', 'hypothesize', 'observe'] as const;
export type Skill = (typeof SKILLS)[number];

export const SKILL_WORDS: Record<Skill, string> = {
  screen: 'screening',
  filter: 'filtering',
  hypothesize: 'forming hypotheses',
  observe: 'testing hypotheses',
};

/** What this machine knows of one model's weights. */
export interface ModelRecord {
  id: string;
  name: string;
  /** From 0 to 1, for each skill that it has taken the quiz in. */
  competence: Partial<Record<Skill, number>>;
  /** The investigations in which the user named the culprit, and those of them in which it was the model's choice. */
  solved: { all: number; right: number };
  /** The methods and lines that it named, by whether they exist. */
  claims: { verified: number; invented: number };
}
