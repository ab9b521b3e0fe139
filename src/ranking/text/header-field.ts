import type { Codebase, TextField } from '../../codebase/codebase';
import { memoizeWeakly } from '../collections';

/** What each file says outside its methods and their Javadoc: its class comment, its imports and its fields. */
export const headerFieldOf = memoizeWeakly((codebase: Codebase): TextField => {
  const text = codebase.fileField('text');
  const parts = [codebase.methodField('body'), codebase.methodField('doc')];
  // An enclosed method's words are already among its encloser's.
  const fileOf = Int32Array.from(codebase.methods, ({ outline, fileOrdinal }) =>
    outline.enclosing === undefined ? fileOrdinal : -1,
  );
  const lengths = Int32Array.from(text.lengths);
  for (const part of parts) fileOf.forEach((file, method) => file >= 0 && (lengths[file]! -= part.lengths[method]!));
  return {
    lengths: lengths.map((length) => Math.max(length, 1)),
    postings(term) {
      const inMethods = new Int32Array(lengths.length);
      for (const { documents, counts } of parts.map((part) => part.postings(term))) {
        for (let index = 0; index < documents.length; index++) {
          const file = fileOf[documents[index]!]!;
          if (file >= 0) inMethods[file]! += counts[index]!;
        }
      }
      const whole = text.postings(term);
      const [documents, counts]: [number[], number[]] = [[], []];
      for (let index = 0; index < whole.documents.length; index++) {
        const count = whole.counts[index]! - inMethods[whole.documents[index]!]!;
        if (count <= 0) continue;
        documents.push(whole.documents[index]!);
        counts.push(count);
      }
      return { documents, counts };
    },
  };
});
