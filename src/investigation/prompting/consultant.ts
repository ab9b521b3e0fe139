import type { z } from 'zod';
import { ask, askForChances, promptRoom } from '../../model/ask';
import type { Budget } from '../../model/budget';
import type { Model } from '../../model/model';
import type { Prompts } from '../../model/prompts';
import { estimateTokens } from '../../model/tokens';
import { withoutEchoes } from './echo';
import { asData, shorten } from './excerpt';

export interface Consultation {
  /** The name of the prompt file. */
  task: string;
  values: Record<string, string | number>;
  maxOutputTokens: number;
  /** Takes the place of the brief's. */
  preamble?: string;
}

/** The report that a consultant is asked about, and who hears of its slips. */
export interface Brief {
  prompts: Prompts;
  preamble: string;
  title: string;
  temperature?: number;
  signal?: AbortSignal;
  /** The model named a method or a line, which exists or does not. */
  onClaim(exists: boolean): void;
  onWarning(warning: string): void;
}

/** A call reserves a little more of the budget than its prompt's estimate. */
const CALL_OVERHEAD = 64;
/** Prompts end on the report's title, since by then the worked example is fresher in a model's mind than the report. */
const TITLE_TOKENS = 50;

/** One model and one budget, as an agent uses them. */
export class Consultant {
  constructor(
    readonly brief: Brief,
    readonly model: Model,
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
    const { task, values, maxOutputTokens } = consultation;
    const { model, budget, brief } = this;
    const question = { model, budget, task, maxOutputTokens, temperature: brief.temperature, signal: brief.signal };
    const reply = await ask({ ...question, prompt: this.render(consultation), schema });
    const blanks = Object.fromEntries(Object.keys(values).map((name) => [name, '']));
    const template = this.render({ ...consultation, values: blanks, preamble: '' });
    return withoutEchoes(reply, template, () => brief.onClaim(false));
  }

  /** The chance that the reply starts with each of `choices`, where the server tells. */
  chances(consultation: Consultation, choices: readonly string[]): Promise<number[] | undefined> {
    const { model, budget, brief } = this;
    const prompt = this.render(consultation);
    return askForChances({ model, budget, task: consultation.task, prompt, choices, signal: brief.signal });
  }

  /** The items that a reply chose by their numbers, without repeats. */
  chosen<T>(numbers: number[], items: readonly T[]): T[] {
    return [...new Set(numbers)].flatMap((number) => {
      const item = items[number - 1];
      if (item !== undefined) return [item];
      this.brief.onClaim(false);
      this.brief.onWarning(`${this.model.name} chose methods that it was not offered. They were left out.`);
      return [];
    });
  }

  private render({ task, values, preamble = this.brief.preamble }: Consultation): string {
    const title = shorten(this.brief.title, TITLE_TOKENS);
    const data = Object.entries({ ...values, title }).map(([name, value]) => [name, asData(String(value))]);
    return this.brief.prompts.render(task, { ...Object.fromEntries(data), preamble });
  }
}
