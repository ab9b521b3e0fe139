import type { IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { Tally } from '../collections';
import type { MessageMatch } from '../evidence/evidence';
import { weighText } from '../text/query';
import { barenessOf, ofFewMethods } from './feature';
import type { Signal } from './signal';

const LONGEST_QUOTE = 60;
const VERBS: Partial<Record<MessageMatch['place'], string>> = { log: 'logs', root: 'raises', exception: 'raises' };

/** How well each method's literals match text in the report, from 0 to 1. */
export function messageStrengths(
  { evidence, scope }: Clues,
  counts: (match: MessageMatch) => boolean = () => true,
): Tally<IndexedMethod> {
  const strengths = new Tally<IndexedMethod>();
  for (const { method, strength } of evidence.messages.filter(counts))
    strengths.raise(scope.outermost(method), strength);
  return strengths;
}

/** The method logs or throws text that the report quotes. */
export const messages: Signal = {
  group: 'messages',
  read(clues) {
    const { evidence, scope, query } = clues;
    const printed = messageStrengths(clues, (match) => evidence.frames.length === 0 && wasPrinted(match));
    const quoted = weighText(evidence.messages.map(({ text }) => text).join('\n'));
    const bareness = barenessOf([...query.prose.keys()].filter((term) => !quoted.has(term)).length);
    return {
      features: {
        message: ofFewMethods(messageStrengths(clues)),
        messageWithoutTrace: printed.of,
        bareMessage: (method) => bareness * printed.of(method),
      },
      bearing: 'direct',
      reason(method) {
        const match = evidence.messages.find((entry) => scope.outermost(entry.method) === method);
        return match && describe(match);
      },
    };
  },
};

/** A constant only declares its text, as does a constructor that holds a single name, such as a rule's id. */
function wasPrinted({ place, method: { outline }, text }: MessageMatch): boolean {
  const isConstant = outline.kind === 'field' && outline.branches === 0;
  return place !== 'code' && !isConstant && (outline.kind !== 'constructor' || /\s/.test(text));
}

function describe({ place, text, via, method }: MessageMatch): string {
  const isOnScreen = via === 'bundle' || ['template', 'layout'].includes(method.outline.kind);
  const verb = VERBS[place] ?? (isOnScreen ? 'shows' : 'writes');
  const line = text.replace(/\s+/g, ' ').trim();
  return `${verb} this message: "${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}
