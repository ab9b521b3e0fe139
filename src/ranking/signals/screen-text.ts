import { reverseVia } from '../../protocol/edge-kinds';
import { groupBy, Tally } from '../collections';
import { ofFewMethods } from './feature';
import { messageStrengths } from './messages';
import type { Signal } from './signal';

/** For a long text that one place shows. */
const WEIGHT = 4.5;
/** What a label does is up to the code behind its screen. */
const RENDERER_SHARE = 0.7;

/**
 * The place shows a text that the report quotes, by its key or its error code. One that holds a message itself also
 * gains from sharing the report's words, and this makes up for that.
 */
export const screenText: Signal = {
  group: 'application',
  read(clues) {
    const { codebase, evidence } = clues;
    const isErrorCode = (text: string): boolean =>
      evidence.messages.some(
        ({ method: { outline, fileOrdinal }, text: held }) =>
          held === text &&
          outline.kind === 'field' &&
          codebase.files[fileOrdinal]!.types.some(({ name, kind }) => kind === 'enum' && name === outline.typeName),
      );
    const strengths = messageStrengths(
      clues,
      ({ via, text }) => via === 'bundle' || (via === 'constant' && isErrorCode(text)),
    );
    if (strengths.size === 0) return {};
    const weights = new Tally([...strengths].map(([place, strength]) => [place, WEIGHT * strength]));
    const renderings = codebase
      .nearby([...strengths.keys()], 'sources')
      .filter(({ via }) => via === reverseVia('renders'));
    for (const [screen, edges] of groupBy(renderings, ({ origin }) => origin)) {
      for (const { method } of edges)
        weights.raise(method, (weights.of(screen) * RENDERER_SHARE) / Math.sqrt(edges.length));
    }
    return {
      logOdds: ofFewMethods(weights),
      reason(place) {
        const screen = renderings.find(({ method }) => method === place)?.origin;
        return screen && `renders ${screen.name}, which shows text from the report`;
      },
    };
  },
};
