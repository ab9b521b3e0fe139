import { COUNT_BITS, MAX_COUNT, type FieldCounts } from './term-block';

/** One file's counts in one field, with the number that each of its terms has among those of all files. */
export interface FilePart {
  counts: FieldCounts;
  numbers: Uint32Array;
}

export interface InvertedField {
  /** Where each file's documents start, and at the end their total. */
  firstDocuments: Uint32Array;
  lengths: Uint32Array;
  /** Where each term's postings start, and at the end their total. */
  starts: Uint32Array;
  documents: Uint32Array;
  counts: Uint16Array;
}

/** Turns terms by document into documents by term, by a counting sort. */
export function invert(parts: readonly FilePart[], termCount: number): InvertedField {
  const starts = new Uint32Array(termCount + 1);
  const firstDocuments = new Uint32Array(parts.length + 1);
  parts.forEach(({ counts, numbers }, file) => {
    tally(counts.entries, numbers, starts);
    firstDocuments[file + 1] = counts.lengths.length;
  });
  const lengths = new Uint32Array(accumulate(firstDocuments));
  const total = accumulate(starts);
  const field = { firstDocuments, lengths, starts, documents: new Uint32Array(total), counts: new Uint16Array(total) };
  const cursors = starts.slice();
  parts.forEach((part, file) => place(part, firstDocuments[file]!, cursors, field));
  return field;
}

function tally(entries: Uint32Array, numbers: Uint32Array, starts: Uint32Array): void {
  for (let index = 0; index < entries.length; index++) starts[numbers[entries[index]! >>> COUNT_BITS]! + 1]!++;
}

/** Turns sizes into running totals, and returns the last. */
function accumulate(starts: Uint32Array): number {
  for (let index = 1; index < starts.length; index++) starts[index]! += starts[index - 1]!;
  return starts[starts.length - 1]!;
}

function place(part: FilePart, firstDocument: number, cursors: Uint32Array, field: InvertedField): void {
  const { lengths, ends, entries } = part.counts;
  const { numbers } = part;
  const { documents, counts } = field;
  field.lengths.set(lengths, firstDocument);
  for (let document = 0, index = 0; document < ends.length; document++) {
    for (const end = ends[document]!; index < end; index++) {
      const posting = cursors[numbers[entries[index]! >>> COUNT_BITS]!]!++;
      documents[posting] = firstDocument + document;
      counts[posting] = entries[index]! & MAX_COUNT;
    }
  }
}
