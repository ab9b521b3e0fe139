import { type ModelRecord, SKILL_WORDS, SKILLS } from '../protocol/model-record';
import { counted, percent } from './phrases';

/** A model's record in a few sentences. */
export function recordLines({ competence, solved, claims }: ModelRecord): string[] {
  const trusted = SKILLS.flatMap((skill) =>
    competence[skill] === undefined ? [] : [`${percent(competence[skill])} at ${SKILL_WORDS[skill]}`],
  );
  const named = claims.verified + claims.invented;
  return [
    trusted.length > 0 ? `Trusted ${trusted.join(', ')}.` : 'It has not taken the quiz.',
    solved.all > 0 ? `Right in ${solved.right} of ${counted(solved.all, 'solved bug')}.` : 'No solved bug yet.',
    ...(named > 0 ? [`Invented ${claims.invented} of ${counted(named, 'quote')}.`] : []),
  ];
}
