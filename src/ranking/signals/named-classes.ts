import type { IndexedMethod } from '../../codebase/codebase';
import { Tally } from '../collections';
import type { NamedType } from '../evidence/evidence';
import { lastSegment } from '../scope';
import { earliness, isInSentence } from './named-methods';
import { ofFewFiles, type Feature } from './feature';
import type { Signal } from './signal';

function sureness({ isPlainWord, ambiguity }: NamedType): number {
  return (isPlainWord ? 0.5 : 1) / Math.sqrt(ambiguity);
}

/** The report names the method's class: how surely, and where. */
export const namedClasses: Signal = {
  group: 'names',
  read({ report, evidence }) {
    const perFile = (amountOf: (named: NamedType) => number | false): Feature => {
      const amounts = new Tally<number>();
      for (const named of evidence.namedTypes) amounts.raise(named.file.ordinal, amountOf(named) || 0);
      return ofFewFiles(amounts);
    };
    const namedFiles = new Set(evidence.namedTypes.map(({ file }) => file.ordinal));
    const byName = new Map(evidence.namedTypes.map((named) => [`${named.file.ordinal} ${named.typeName}`, named]));
    const ownClass = (method: IndexedMethod): NamedType | undefined =>
      namedFiles.has(method.fileOrdinal) ? byName.get(`${method.fileOrdinal} ${method.outline.typeName}`) : undefined;
    return {
      features: {
        classInTitle: perFile((named) => named.places.includes('title') && sureness(named)),
        classInProse: perFile((named) => isInSentence(named) && sureness(named)),
        classAsPlainWord: perFile((named) => named.isPlainWord && 1),
        classMentions: perFile((named) => sureness(named) * Math.log1p(named.count)),
        classNamedEarly: perFile((named) => sureness(named) * earliness(report, lastSegment(named.typeName))),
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
