import { maxOf } from '../collections';
import { magnitude, type Feature } from './feature';
import type { Leads, Signal } from './signal';

/** What kind of report and workspace this is. These are the same for every method, and tell the scorer what to trust. */
export const circumstances: Signal<Leads> = {
  group: 'standing',
  read({ evidence, anchors, query, firstPass, history }) {
    const constant =
      (value: number | boolean): Feature =>
      () =>
        Number(value);
    return {
      features: {
        reportFrames: constant(Math.log1p(anchors.frames.size)),
        reportNamedMethods: constant(Math.log1p(anchors.named.size)),
        reportNamedClasses: constant(Math.log1p(evidence.namedTypes.filter(({ isPlainWord }) => !isPlainWord).length)),
        reportProse: constant(Math.log1p(query.prose.size)),
        reportCode: constant(Math.log1p(query.code.size)),
        reportsNull: constant(query.all.has('npe') || query.all.has('null')),
        bestChance: constant(magnitude(maxOf(firstPass.leaders.slice(0, 1), firstPass.chanceOf))),
        bestFileChance: constant(maxOf(firstPass.fileChances.values(), (chance) => chance)),
        hasHistory: constant(Boolean(history?.commits.length)),
      },
    };
  },
};
