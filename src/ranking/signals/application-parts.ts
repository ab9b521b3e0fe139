import type { IndexedMethod } from '../../codebase/codebase';
import { groupBy, sumOf, Tally } from '../collections';
import { SURE_WEIGHT } from '../evidence/application/pointer';
import { ofFewMethods } from './feature';
import type { Signal } from './signal';

/** The names in one message mostly say the same thing, so each further one counts for less. */
const FURTHER_NAME = 0.4;

/** The report names a setting, a bean, SQL, a template or a resource file, and this place has it. */
export const applicationParts: Signal = {
  group: 'application',
  read({ evidence, scope }) {
    const pointers = evidence.pointers.filter(({ kind }) => kind !== 'request');
    if (pointers.length === 0) return {};
    const byPlace = groupBy(pointers, ({ place }) => scope.outermost(place));
    const weights = new Tally<IndexedMethod>();
    for (const [place, own] of byPlace) {
      const surest = [...groupBy(own, ({ text }) => text).values()].map(([first]) => first!.weight);
      weights.set(
        place,
        sumOf(surest.entries(), ([position, weight]) => weight * FURTHER_NAME ** position),
      );
    }
    return {
      logOdds: ofFewMethods(weights),
      bearing: pointers[0]!.weight >= SURE_WEIGHT ? 'direct' : 'specific',
      reason: (place) => byPlace.get(place)?.[0]?.reason,
      lines(place) {
        const lines = [...new Set(byPlace.get(place)?.map(({ line }) => line))];
        // A place's first line stands for all of it.
        return lines.length > 1 ? lines.filter((line) => line !== place.startLine) : lines;
      },
    };
  },
};
