import type { Clues } from '../clues';
import { Tally } from '../collections';
import type { Terms } from '../text/query';
import { byFile, byMethod, type Signal } from './signal';

const TITLE_WEIGHT = 1.5;
/** A file that is about something says so dozens of times, and BM25's usual saturation would stop counting at three. */
const SLOW_SATURATION = { saturation: 8, lengthPenalty: 0.9 };

/**
 * The report's words, weighed by how much the project uses them as names. A word that stands only in comments and
 * messages is plain English, however rare it is.
 */
function subjectOf({ query, methodSearch, fileSearch }: Clues, terms: Terms): Terms {
  const subject = new Tally<string>();
  for (const [term, weight] of terms) {
    const namings =
      methodSearch('name').postings(term).frequency + 3 * fileSearch('typeNames').postings(term).frequency;
    const namedShare = Math.min(1, (namings + 0.5) / (fileSearch('text').postings(term).frequency + 1));
    const emphasis = TITLE_WEIGHT * (query.title.get(term) ?? 0) + (query.opening.get(term) ?? 0) / 2;
    subject.set(term, (weight + emphasis) * Math.sqrt(namedShare));
  }
  return subject;
}

/** The method, or its file, is about what the report is about. */
export const subject: Signal = {
  group: 'text',
  read(clues) {
    const { query, methodSearch, fileSearch } = clues;
    const [ofProse, ofAll] = [subjectOf(clues, query.prose), subjectOf(clues, query.all)];
    const text = fileSearch('text');
    return {
      features: {
        subjectInName: byMethod(methodSearch('name').shares(ofProse)),
        subjectInBody: byMethod(methodSearch('body').shares(ofProse)),
        subjectInDoc: byMethod(methodSearch('doc').shares(ofProse)),
        subjectFillsBody: byMethod(methodSearch('body').shares(ofAll, { saturation: 4 })),
        subjectInFile: byFile(text.shares(ofProse)),
        subjectInTypes: byFile(fileSearch('typeNames').shares(ofProse)),
        subjectInHeader: byFile(fileSearch('header').shares(ofProse, { lengthPenalty: 0.4 })),
        subjectFillsFile: byFile(text.shares(ofAll, SLOW_SATURATION)),
        titleFillsFile: byFile(text.shares(query.title, SLOW_SATURATION)),
        proseFillsFile: byFile(text.shares(query.prose, SLOW_SATURATION)),
        codeFillsFile: byFile(text.shares(query.code, SLOW_SATURATION)),
      },
    };
  },
};
