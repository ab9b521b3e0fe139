import type { SourceTree } from '../source-tree';
import { compilePatterns } from './ignore-rules';
import { isSourceName, isToolFolder } from './path-rules';

/** Applies to a tree that is not on disk, such as a commit, the rules that need nothing but a path. */
export function filteredTree(tree: SourceTree, excludes: readonly string[]): SourceTree {
  const excluded = compilePatterns(excludes);
  const belongs = (file: string): boolean => {
    const folders = file.split('/');
    return isSourceName(folders.pop()!) && !folders.some(isToolFolder) && !excluded.ignores(file);
  };
  return {
    async list(files) {
      const { entries, warnings } = await tree.list(files);
      return { entries: entries.filter(({ file }) => belongs(file)), warnings };
    },
    read: (file) => tree.read(file),
  };
}
