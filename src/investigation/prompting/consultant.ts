import type { z } from 'zod';
import { ask, promptRoom } from '../../model/ask';
import type { Budget } from '../../model/budget';
import type { Model } from '../../model/model';
import { estimateTokens } from '../../model/tokens';
import type { Run } from '../run';
import { withoutEchoes } from './echo';
import { asData, shorten } from './excerpt';

export interface Consultation {
  /** The name of the prompt file. */
  task: string;
  values: Record<string, string | number>;
  maxOutputTokens: number;
  temperature?: number;
  /** Takes the place of the run's own. */
  preamble?: string;
}

/** A call reserves a little more of the budget than its prompt's estimate. */
const CALL_OVERHEAD = 64;
/** Prompts end on the report's title, since by then the worked example is fresher in a model's mind than the report. */
const TITLE_TOKENS = 50;

/** One model and one budget, as an agent uses them. */
export class Consultant {
  constructor(
    private readonly run: Run,
    private readonly model: Model,
    readonly budget: Budget,
  ) {}

  /** How many more tokens the prompt could hold within the model's context. */
  contextRoom(consultation: Consultation): number {
    return promptRoom(this.model, consultation.maxOutputTokens) - estimateTokens(this.render(consultation));
  }

  /** The same within the budget too, if what is left of it must last for `calls` such prompts. */
  room(consultation: Consultation, calls = 1): number {
    const affordable = this.budget.remaining.promptTokens / calls - CALL_OVERHEAD;
    const limit = Math.min(affordable, promptRoom(this.model, consultation.maxOutputTokens));
    return Math.floor(limit) - estimateTokens(this.render(consultation));
  }

  async ask<T>(consultation: Consultation, schema: z.ZodType<T>): Promise<T> {
    const { task, values, maxOutputTokens, temperature } = consultation;
    const { model, budget } = this;
    const { journal, context } = this.run;
    const question = { model, budget, task, maxOutputTokens, temperature, signal: context.signal };
    const reply = await ask({ ...question, prompt: this.render(consultation), schema });
    const blanks = Object.fromEntries(Object.keys(values).map((name) => [name, '']));
    const template = this.render({ ...consultation, values: blanks, preamble: '' });
    return withoutEchoes(reply, template, () => journal.countClaim(false));
  }

  /** The items that a reply chose by their numbers, without repeats. */
  chosen<T>(numbers: number[], items: readonly T[]): T[] {
    return [...new Set(numbers)].flatMap((number) => {
      const item = items[number - 1];
      if (item !== undefined) return [item];
      this.run.journal.countClaim(false);
      this.run.journal.warn(`${this.model.name} chose methods that it was not offered. They were left out.`);
      return [];
    });
  }

  private render({ task, values, preamble = this.run.preamble }: Consultation): string {
    const title = shorten(this.run.report.title, TITLE_TOKENS);
    const data = Object.entries({ ...values, title }).map(([name, value]) => [name, asData(String(value))]);
    return this.run.context.prompts.render(task, { ...Object.fromEntries(data), preamble });
  }
}
