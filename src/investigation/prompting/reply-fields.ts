import { z } from 'zod';

/** Servers enforce the range of an integer, but not that of a fraction. */
export const percentField = z.int().min(0).max(100);

export const reasoningField = z.string().max(600);

export const NO_REASON = 'The model gave no reason of its own.';

export const quoteField = z.string().max(120);

export const quotesField = z.array(quoteField).max(2);

/** The most that a reply of `reasoningField`, two quotes and a few numbers takes. */
export const JUDGEMENT_TOKENS = 300;

/**
 * Numbers from a list of `count`. The server is told the range, but a number outside it is read too:
 * one invented method should cost trust, not the rest of the reply.
 */
export function numbersField(count: number, most: number): z.ZodType<number[]> {
  return z.array(z.int().meta({ minimum: 1, maximum: Math.max(1, count) })).max(most);
}

/** The leads to open next, out of `count`. */
export function leadsField(count: number): z.ZodType<number[]> {
  return numbersField(count, Math.min(count, 3));
}

/**
 * One answer under each of the keys "1" to `count`. With a list, a weak model would repeat some and leave out others.
 * The server is told to give them all, but a reply with at least `least` is read.
 */
export function byNumber<T>(
  count: number,
  answer: z.ZodType<T>,
  least = count,
): z.ZodType<Record<string, T | undefined>> {
  const keys = Array.from({ length: count }, (_, place) => String(place + 1));
  return z
    .object(Object.fromEntries(keys.map((key) => [key, answer.optional()])))
    .refine((answers) => Object.keys(answers).length >= least, `it needs the keys "1" to "${count}"`)
    .meta({ required: keys });
}
