import type { IndexedMethod } from '../../codebase/codebase';
import { Tally } from '../collections';
import type { NamedType } from '../evidence/evidence';
import { lastSegment } from '../scope';
import { isInSentence } from './named-methods';
import type { Feature, Signal } from './signal';

export function sureness({ isPlainWord, ambiguity }: NamedType): number {
  return (isPlainWord ? 0.5 : 1) / Math.sqrt(ambiguity);
}

/** The report names the method's class: how surely, and where. */
export const namedClasses: Signal = {
  group: 'names',
  read({ evidence }) {
    const perFile = (amountOf: (named: NamedType) => number | false): Feature => {
      const amounts = new Tally<number>();
      for (const named of evidence.namedTypes) amounts.raise(named.file.ordinal, amountOf(named) || 0);
      return ({ fileOrdinal }) => amounts.of(fileOrdinal);
    };
    const byName = new Map(evidence.namedTypes.map((named) => [`${named.file.ordinal} ${named.typeName}`, named]));
    const ownClass = (method: IndexedMethod): NamedType | undefined =>
      byName.get(`${method.fileOrdinal} ${method.outline.typeName}`);
    const inSentences = evidence.namedTypes.filter(isInSentence).length;
    return {
      features: {
        classInTitle: perFile((named) => named.places.includes('title') && sureness(named)),
        classInProse: perFile((named) => isInSentence(named) && sureness(named)),
        classAmongFew: perFile((named) => isInSentence(named) && sureness(named) / inSentences),
        classInCode: perFile((named) => named.places.includes('code') && sureness(named)),
        classInMessage: perFile((named) => named.places.includes('message') && sureness(named)),
        classInFull: perFile(({ how }) => (how === 'package' || how === 'file' || how === 'logger') && 1),
        classMentions: perFile((named) => Math.log1p(named.count) * sureness(named)),
        nestedClassNamed: (method) => (method.outline.typeName.includes('.') && ownClass(method) ? 1 : 0),
      },
      reason(method) {
        const named = ownClass(method);
        if (!named) return undefined;
        const name = lastSegment(named.typeName);
        if (named.how === 'logger') return `${name} wrote a line of the log`;
        return `the ${named.places.includes('title') ? 'title' : 'report'} names its class, ${name}`;
      },
    };
  },
};
