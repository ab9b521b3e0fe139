import type { Clues } from '../clues';
import { Tally } from '../collections';
import type { Terms } from '../text/query';
import { byFile } from './feature';
import type { Signal } from './signal';

/** The method's file is about what the report is about. */
export const subject: Signal = {
  group: 'text',
  read(clues) {
    const terms = subjectOf(clues);
    return {
      features: {
        subjectInFile: byFile(clues.fileSearch('text').shares(terms)),
        subjectInTypes: byFile(clues.fileSearch('typeNames').shares(terms)),
      },
    };
  },
};

/**
 * The report's words, weighed by how much the project uses them as names. A word that stands only in comments and
 * messages is plain English, however rare it is.
 */
function subjectOf({ query, methodSearch, fileSearch }: Clues): Terms {
  const subject = new Tally<string>();
  for (const [term, weight] of query.prose) {
    const namings =
      methodSearch('name').postings(term).frequency + 3 * fileSearch('typeNames').postings(term).frequency;
    const namedShare = Math.min(1, (namings + 0.5) / (fileSearch('text').postings(term).frequency + 1));
    const emphasis = 1.5 * (query.title.get(term) ?? 0) + 0.5 * (query.opening.get(term) ?? 0);
    subject.set(term, (weight + emphasis) * Math.sqrt(namedShare));
  }
  return subject;
}
