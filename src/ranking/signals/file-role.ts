import { memoizeWeakly, Tally } from '../collections';
import { classNameOf, type Scope } from '../scope';
import { byFile, flag, type Signal } from './signal';

const SIDE_CODE =
  /(^|[/_-])(examples?|samples?|demos?|benchmarks?|tutorials?|quickstarts?|archetypes?|generated)[/_-]/i;

/** What kind of file a method is in: large or small, central or at the edge, the product or an example of its use. */
export const fileRole: Signal = {
  group: 'shape',
  read({ scope, fileSearch, words }) {
    const { methodCounts, sideCode, moduleShares } = rolesOf(scope);
    const text = fileSearch('text');
    return {
      features: {
        methodsInFile: byFile(methodCounts),
        isSideCode: byFile(sideCode),
        moduleShare: byFile(moduleShares),
        termsInFile: ({ fileOrdinal }) => Math.log1p(text.lengthOf(fileOrdinal)),
        usersOfClass: (method) => Math.log1p(text.postings(words.whole(classNameOf(method)) ?? '').frequency),
        isInExceptionClass: flag(({ outline }) => /(Exception|Error)$/.test(outline.typeName)),
      },
    };
  },
};

const rolesOf = memoizeWeakly((scope: Scope) => {
  const modules = new Tally<string>();
  for (const { file } of scope.files) modules.add(moduleOf(file));
  const [methodCounts, sideCode, moduleShares] = [0, 1, 2].map(() => new Float32Array(scope.fileMask.length));
  for (const { ordinal, file, methods } of scope.files) {
    methodCounts![ordinal] = Math.log1p(methods.length);
    sideCode![ordinal] = SIDE_CODE.test(file) ? 1 : 0;
    moduleShares![ordinal] = Math.sqrt(modules.of(moduleOf(file)) / scope.files.length);
  }
  return { methodCounts: methodCounts!, sideCode: sideCode!, moduleShares: moduleShares! };
});

/** The folder that holds a file's `src`. */
function moduleOf(file: string): string {
  return file.slice(0, Math.max(0, file.indexOf('/src/')));
}
