import type { Codebase, IndexedFile } from '../../codebase/codebase';
import { groupBy, memoizeWeakly } from '../collections';
import { typesPrintedAs } from './workspace-types';

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

const filesByName = memoizeWeakly((files: Codebase['files']) => groupBy(files, ({ file }) => fileNameOf(file)));

/** The files whose path shares the longest ending with one that was printed. A path without an ending names a class. */
export function filesAtPath(path: string, codebase: Codebase): IndexedFile[] {
  if (!fileNameOf(path).includes('.'))
    return typesPrintedAs(path.replaceAll('/', '.'), codebase).map(({ file }) => file);
  const printed = path.split('/').reverse();
  const sharedLength = ({ file }: IndexedFile): number => {
    const actual = file.split('/').reverse();
    const firstDifference = actual.findIndex((segment, index) => segment !== printed[index]);
    return firstDifference < 0 ? actual.length : firstDifference;
  };
  // A path that goes through other folders than the file's package is another project's file of the same name.
  const folders = printed.findIndex((segment) => /^\.*$/.test(segment));
  const given = folders < 0 ? printed.length : folders;
  const needed = ({ file, packageName }: IndexedFile): number =>
    Math.min(given, file.split('/').length, packageName ? packageName.split('.').length + 1 : 1);
  const namesakes = filesByName(codebase.files).get(fileNameOf(path)) ?? [];
  const fitting = namesakes.filter((file) => sharedLength(file) >= needed(file));
  const longest = Math.max(1, ...fitting.map(sharedLength));
  return fitting.filter((file) => sharedLength(file) === longest);
}
