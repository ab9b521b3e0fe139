import { throwIfCancelled } from '../../model/fault';
import type { Model } from '../../model/model';
import { messageOf } from '../../protocol/errors';
import { LOW_TRUST, type Stage } from '../../protocol/investigation';
import { type ModelRecord, type Skill, SKILL_WORDS } from '../../protocol/model-record';
import { memoize } from '../../ranking/collections';
import type { Context } from '../context';
import type { Journal } from '../journal';
import { askQuizQuestion, bugsFor } from '../quiz/questions';
import type { QuizBug } from '../quiz/quiz-bug';
import { answersIn, competenceIn } from './competence';
import { type Entry, ModelRecords, recordIdOf } from './records';

/** After so many answers, a model that has shown next to no skill is spared the harder bugs. */
const LEAST_ANSWERS = 3;

/** Tells one run how far its models are trusted, and adds what they show in it to their records. */
export class Assessor {
  private readonly records: ModelRecords;
  private readonly claims = new Map<Model, ModelRecord['claims']>();
  /** Settled once, so that all of a run's findings weigh alike. */
  private readonly assessments = memoize((_: Model) => new Map<Skill, number | undefined>());

  constructor(
    private readonly context: Context,
    private readonly journal: Journal,
  ) {
    this.records = context.records ?? new ModelRecords();
  }

  /** Its competence, after the part of the quiz that it has not taken, shown in `stage`. Undefined if it cannot screen. */
  async assess(model: Model, skill: Skill, stage: Stage): Promise<number | undefined> {
    const known = this.assessments(model);
    if (!known.has(skill)) known.set(skill, await this.assessAnew(model, skill, stage));
    return known.get(skill);
  }

  /** Counts a method or a line that a model named, by whether it exists. */
  countClaim(model: Model, exists: boolean): void {
    const { verified = 0, invented = 0 } = this.claims.get(model) ?? {};
    this.claims.set(model, { verified: verified + Number(exists), invented: invented + Number(!exists) });
  }

  async saveClaims(): Promise<void> {
    const counted = [...this.claims];
    this.claims.clear();
    for (const [model, claims] of counted) await this.add(model, { type: 'claims', ...claims });
  }

  private async assessAnew(model: Model, skill: Skill, stage: Stage): Promise<number | undefined> {
    const read = (): Promise<Entry[]> => this.records.read(recordIdOf(model));
    if (nextBug(skill, await read())) {
      const announce = async (): Promise<void> => {
        const progress = `${answersIn(skill, await read()).length} of ${bugsFor(skill).length} known bugs`;
        const detail = `Scoring ${model.name} at ${SKILL_WORDS[skill]}, once only: ${progress}`;
        if (this.journal.stage(stage).detail !== detail) this.journal.announce(stage, detail);
      };
      const quiz = (): Promise<boolean> => this.quiz(model, skill, announce);
      const isAble = await this.records.alone(recordIdOf(model), quiz, announce, this.context.signal);
      this.journal.announce(stage);
      if (!isAble) return undefined;
    }
    return competenceIn(skill, await read());
  }

  /** Each answer is kept at once, so a quiz that is cut off goes on where it stopped. */
  private async quiz(model: Model, skill: Skill, announce: () => Promise<void>): Promise<boolean> {
    for (;;) {
      throwIfCancelled(this.context.signal);
      const entries = await this.records.read(recordIdOf(model));
      const bug = nextBug(skill, entries);
      if (!bug) return true;
      await announce();
      const onClaim = (exists: boolean): void => this.countClaim(model, exists);
      const mark = await askQuizQuestion({ skill, bug, model, onClaim, context: this.context });
      // A model that has given log-probabilities before has only begun its reply with another word.
      if (!mark && answersIn(skill, entries).length === 0) return false;
      if (!entries.some((entry) => entry.type === 'name' && entry.name === model.name)) {
        await this.add(model, { type: 'name', name: model.name });
      }
      await this.add(model, { type: 'answer', skill, bug: bug.id, ...(mark ?? { credit: 0.5, luck: 0.5 }) });
      await this.saveClaims();
    }
  }

  private add(model: Model, entry: Entry): Promise<void> {
    return this.records.add(recordIdOf(model), entry).catch((error: unknown) => this.journal.warn(messageOf(error)));
  }
}

function nextBug(skill: Skill, entries: Entry[]): QuizBug | undefined {
  const answers = answersIn(skill, entries);
  if (answers.length >= LEAST_ANSWERS && competenceIn(skill, answers) < LOW_TRUST / 2) return undefined;
  return bugsFor(skill).find(({ id }) => !answers.some(({ bug }) => bug === id));
}
