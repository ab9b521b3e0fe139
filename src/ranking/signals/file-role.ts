import type { IndexedFile } from '../../codebase/codebase';
import { memoize, memoizeWeakly, Tally } from '../collections';
import { classNameOf, type Scope } from '../scope';
import { byFile, flag, oncePerFile, type Feature } from './feature';
import type { Signal } from './signal';

const SIDE_FOLDER =
  /(^|[/_-])(examples?|samples?|demos?|benchmarks?|tutorials?|quickstarts?|archetypes?|generated|buildSrc|build-logic)(?=[/_-])/gi;
const SIDE_CLASS = /^Mock[A-Z]|(Test|TestSupport|TestBase|TestCase|Example|Demo|Benchmark)$/;
/** Well over half, since a small library may have more examples than code of its own. */
const MOST_OF_THE_CODE = 0.8;

/** What kind of file a method is in: large or small, the product or an example of its use. */
export const fileRole: Signal = {
  group: 'shape',
  read({ scope, fileSearch, words }) {
    const text = fileSearch('text');
    return {
      features: {
        ...rolesOf(scope),
        termsInFile: ({ fileOrdinal }) => Math.log1p(text.lengthOf(fileOrdinal)),
        usersOfClass: oncePerFile((method) =>
          Math.log1p(text.postings(words.whole(classNameOf(method)) ?? '').frequency),
        ),
        isInExceptionClass: flag(({ outline }) => /(Exception|Error)$/.test(outline.typeName)),
      },
    };
  },
};

const rolesOf = memoizeWeakly((scope: Scope) => {
  const perFile = (valueOf: (file: IndexedFile) => number | boolean): Feature => {
    const values = new Float32Array(scope.fileMask.length);
    for (const file of scope.files) values[file.ordinal] = Number(valueOf(file));
    return byFile(values);
  };
  const isInSideFolder = sideFoldersOf(scope);
  return {
    methodsInFile: perFile(({ methods }) => Math.log1p(methods.length)),
    isSideCode: perFile((file) => isInSideFolder(file) || SIDE_CLASS.test(classNameOf(file))),
    // A parser, a converter or a processor is named for work that it does.
    isInWorkerClass: perFile((file) => /(er|or|Utils?)$/.test(classNameOf(file))),
  };
});

/** A word that most of the code has in its path names the product itself, as in `com.example.demo`. */
function sideFoldersOf({ files }: Scope): (file: IndexedFile) => boolean {
  const wordsIn = memoize((folder: string) => Array.from(folder.matchAll(SIDE_FOLDER), (match) => match[2]!));
  const wordsOf = ({ file }: IndexedFile): string[] => wordsIn(file.slice(0, file.lastIndexOf('/') + 1));
  const code = files.filter(({ isCode }) => isCode);
  const holders = new Tally<string>();
  for (const file of code) for (const word of new Set(wordsOf(file))) holders.add(word);
  return (file) => wordsOf(file).some((word) => holders.of(word) < code.length * MOST_OF_THE_CODE);
}
