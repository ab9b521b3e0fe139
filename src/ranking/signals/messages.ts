import type { IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { Tally } from '../collections';
import type { MessageMatch } from '../evidence/evidence';
import { byMethod, type Signal } from './signal';

const LONGEST_QUOTE = 60;

/** How well each method's literals match text in the report, from 0 to 1. */
export function messageStrengths(
  { evidence, scope }: Clues,
  places?: readonly MessageMatch['place'][],
): Tally<IndexedMethod> {
  const strengths = new Tally<IndexedMethod>();
  for (const { method, place, strength } of evidence.messages) {
    if (!places || places.includes(place)) strengths.raise(scope.outermost(method), strength);
  }
  return strengths;
}

/** The method logs or throws text that the report quotes. */
export const messages: Signal = {
  group: 'messages',
  read(clues) {
    const { evidence, scope, query, methodSearch } = clues;
    const strengths = messageStrengths(clues);
    const fileStrengths = new Tally<number>();
    for (const [{ fileOrdinal }, strength] of strengths) fileStrengths.raise(fileOrdinal, strength);
    return {
      features: {
        message: strengths.of,
        exceptionMessage: messageStrengths(clues, ['root']).of,
        loggedMessage: messageStrengths(clues, ['log']).of,
        messageInProse: messageStrengths(clues, ['prose']).of,
        messageInFile: ({ fileOrdinal }) => fileStrengths.of(fileOrdinal),
        messagesInLiterals: byMethod(methodSearch('literals').shares(query.messages)),
        allInLiterals: byMethod(methodSearch('literals').shares(query.all)),
      },
      bearing: 'direct',
      reason(method) {
        const match = evidence.messages.find((entry) => scope.outermost(entry.method) === method);
        return match && describe(match);
      },
    };
  },
};

function describe({ place, text }: MessageMatch): string {
  const verb = place === 'log' ? 'logs' : place === 'root' || place === 'exception' ? 'raises' : 'writes';
  const line = text.replace(/\s+/g, ' ').trim();
  return `${verb} this message: "${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}
