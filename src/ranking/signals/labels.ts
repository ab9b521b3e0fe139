import type { Clues } from '../clues';
import { bestOf, Tally } from '../collections';
import { ofFewFiles } from './feature';
import type { Signal } from './signal';

const LABEL = /(?<![\w-])(?:--)?[a-z][a-z\d]{0,30}(?:-[a-z\d]{1,30}){1,8}(?![\w-])/g;
const READ_CHARACTERS = 4000;
/** A label that more files hold is a common word of the project. */
const MAX_FILES = 3;
const [IN_TITLE, IN_PROSE] = [2.5, 1];

/** Users know a rule, an option or a command by a label such as `max-line-length`, which its class holds as a string. */
export const labels: Signal = {
  group: 'names',
  read(clues) {
    const { title, prose } = clues.report;
    const [logOdds, labelOf] = [new Tally<number>(), new Map<number, string>()];
    const written = new Set(`${title}\n${prose.slice(0, READ_CHARACTERS)}`.match(LABEL));
    const held = [...written].map((label) => ({ label, files: filesHolding(label, clues) }));
    const telling = held.filter(({ files }) => files.size > 0 && files.size <= MAX_FILES);
    for (const { label, files } of telling) {
      const worth = title.includes(label) ? IN_TITLE : IN_PROSE / Math.sqrt(telling.length);
      for (const file of files) {
        logOdds.raise(file, worth / Math.sqrt(files.size));
        if (!labelOf.has(file)) labelOf.set(file, label);
      }
    }
    return {
      logOdds: ofFewFiles(logOdds),
      reason: ({ fileOrdinal }) => labelOf.get(fileOrdinal) && `its file defines "${labelOf.get(fileOrdinal)}"`,
    };
  },
};

/** By ordinal. */
function filesHolding(label: string, { methodSearch, words, codebase, scope }: Clues): Set<number> {
  const postings = words.sequence(label).map((term) => methodSearch('literals').postings(term));
  const [rarest] = bestOf(postings, ({ documents }) => -documents.length, 1);
  const holders = Array.from(rarest?.documents ?? [], (ordinal) => codebase.methods[ordinal]!).filter(
    (method) => scope.has(method) && method.outline.literals.some(({ text }) => text === label),
  );
  return new Set(holders.map(({ fileOrdinal }) => fileOrdinal));
}
