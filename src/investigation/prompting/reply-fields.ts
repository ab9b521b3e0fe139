import { z } from 'zod';

/** Servers enforce the range of an integer, but not that of a fraction. */
export const percentField = z.int().min(0).max(100);

export const reasoningField = z.string().max(600);

export const quoteField = z.string().max(120);

/** The most that a reply of `reasoningField`, two quotes and a few numbers takes. */
export const JUDGEMENT_TOKENS = 300;

/**
 * Numbers from a list of `count`. The server is told the range, but a number outside it is read too:
 * one invented method should cost trust, not the rest of the reply.
 */
export function numbersField(count: number, most: number): z.ZodType<number[]> {
  return z.array(z.int().meta({ minimum: 1, maximum: Math.max(1, count) })).max(most);
}

/** One answer under each of the keys "1" to `count`. With a list, a weak model would repeat some and leave out others. */
export function byNumber<T>(count: number, answer: z.ZodType<T>): z.ZodType<Record<string, T>> {
  return z.object(Object.fromEntries(Array.from({ length: count }, (_, place) => [place + 1, answer])));
}
