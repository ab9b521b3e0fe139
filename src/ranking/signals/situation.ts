import { maxOf } from '../collections';
import type { Feature, Leads, Signal } from './signal';

/** What kind of report this is. Every method gets the same values; they tell the scorer which other signals to trust. */
export const situation: Signal<Leads> = {
  group: 'standing',
  read({ anchors, evidence, query, firstPass: { fileChances } }) {
    const constant =
      (value: number | boolean): Feature =>
      () =>
        Number(value);
    return {
      features: {
        hasFrames: constant(anchors.frames.size > 0),
        namesMethod: constant(maxOf(anchors.named.values(), (weight) => weight)),
        titleNamesClass: constant(
          evidence.namedTypes.some(({ places, isPlainWord }) => places.includes('title') && !isPlainWord),
        ),
        proseLength: constant(Math.log1p(query.prose.size) / 3),
        leadingFileChance: constant(maxOf(fileChances.values(), (chance) => chance)),
      },
    };
  },
};
