import type { IndexedMethod } from '../codebase/codebase';
import type { Clues } from './clues';
import { Tally } from './collections';
import { SURE_WEIGHT } from './evidence/application/pointer';
import { framesInOrder } from './signals/frames';
import { messageStrengths } from './signals/messages';
import { isInSentence, namingStrengths } from './signals/named-methods';

/** The methods that the evidence itself leads to, each weighed from 0 to 1. Test code is among them. */
export interface Anchors {
  frames: Tally<IndexedMethod>;
  /** In the report's sentences, or by a link. */
  named: Tally<IndexedMethod>;
  /** In its code samples, and the tests on its traces. */
  exercised: Tally<IndexedMethod>;
  messages: Tally<IndexedMethod>;
  /** Each method's largest weight in any of the above, or as a part of the application that the report names. */
  all: Tally<IndexedMethod>;
}

const EXERCISED_WEIGHT = 0.5;

export function anchorsOf(clues: Clues): Anchors {
  const { evidence, scope } = clues;
  const frames = new Tally([...framesInOrder(clues).keys()].map((method, position) => [method, 1 / (1 + position)]));
  const named = namingStrengths(clues, isInSentence);
  for (const { method, ambiguity } of evidence.links) named.raise(scope.outermost(method), 1 / ambiguity);
  for (const method of evidence.nullReturners) named.raise(scope.outermost(method), 1 / evidence.nullReturners.length);
  const exercised = namingStrengths(clues, (method) => !isInSentence(method));
  for (const { method } of evidence.frames) if (!scope.has(method)) exercised.raise(scope.outermost(method), 1);
  const messages = messageStrengths(clues);
  const all = new Tally<IndexedMethod>();
  for (const [method, weight] of [...frames, ...named, ...messages]) all.raise(method, weight);
  for (const [method, weight] of exercised) all.raise(method, weight * EXERCISED_WEIGHT);
  for (const { place, weight } of evidence.pointers) {
    if (weight >= SURE_WEIGHT) all.raise(scope.outermost(place), 1 - 1 / weight);
  }
  return { frames, named, exercised, messages, all };
}
