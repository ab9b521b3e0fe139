import type { Codebase, UnindexedFile } from '../../codebase/codebase';
import { otherLanguageOf } from '../../languages/endings';
import { isPlatformClass, splitClassName } from '../../report/identifiers';
import type { Frame, Report } from '../../report/report';
import { groupBy, memoize, memoizeWeakly } from '../collections';
import { classNameOf, lastSegment } from '../scope';
import { fileNameOf } from './workspace-files';

const MAX_NAMED_FILES = 3;

/** The files that a report points into, and that the index does not hold. */
export interface Unsearched {
  holdsFrame(frame: Frame): boolean;
  holdsClass(simpleName: string): boolean;
  warnings: string[];
}

const byStem = memoizeWeakly((codebase: Codebase) => groupBy(codebase.unindexed, classNameOf));

export function findUnsearched(report: Report, codebase: Codebase): Unsearched {
  const withStem = (stem: string): UnindexedFile[] => byStem(codebase).get(stem) ?? [];
  // A library's file may have the same name, but hardly in a folder of the same name.
  const withName = (name: string, folder = ''): UnindexedFile[] =>
    withStem(classNameOf({ file: name })).filter(({ file }) => fileNameOf(file) === name && file.includes(folder));
  const ofClass = memoize((name: string) => (codebase.typesNamed(name).length > 0 ? [] : withStem(name)));
  const ofFrame = ({ className, fileName }: Frame): UnindexedFile[] => {
    if (isPlatformClass(className)) return [];
    const { packageName, typeName } = splitClassName(className);
    return fileName ? withName(fileName, lastSegment(packageName)) : ofClass(typeName.split('$')[0] ?? '');
  };

  const frames = report.traces.flatMap((trace) => trace.frames);
  const files = new Set([
    ...frames.flatMap(ofFrame),
    ...report.locations.flatMap(({ path }) => withName(fileNameOf(path), path.split('/').at(-2))),
    ...report.names.flatMap(({ kind, name, packageName = '', isPlainWord }) =>
      kind === 'class' && !isPlainWord
        ? ofClass(name).filter(({ file }) => file.includes(lastSegment(packageName)))
        : [],
    ),
  ]);
  const languages = new Set(
    frames.flatMap(({ className, fileName = '' }) =>
      isPlatformClass(className) ? [] : (otherLanguageOf(fileName) ?? []),
    ),
  );
  for (const { otherLanguage = '' } of files) languages.delete(otherLanguage);
  return {
    // A browser's frames name a bundle, not the workspace's files.
    holdsFrame: (frame) => ofFrame(frame).length > 0 || (!frame.className && !!otherLanguageOf(frame.fileName ?? '')),
    holdsClass: (name) => ofClass(name).length > 0,
    warnings: [
      ...[...groupBy([...files], ({ reason }) => reason)].map(([reason, alike]) => warningOfFiles(alike, reason)),
      ...[...languages].map(
        (language) => `The stack trace has frames in ${language}, and ${language} files are not searched.`,
      ),
    ],
  };
}

function warningOfFiles(files: UnindexedFile[], reason: string): string {
  const named = files.slice(0, MAX_NAMED_FILES).map(({ file }) => file);
  const more = files.length > named.length ? ` and ${files.length - named.length} more` : '';
  const which = files.length === 1 ? 'which was not searched' : 'none of which was searched';
  return `The report points into ${named.join(', ')}${more}, ${which}: ${reason}.`;
}

/** Where nothing fits a report well, its fault may lie in code of another language. */
export function warningsOfOtherLanguages({ unindexed }: Codebase): string[] {
  const languages = new Set(unindexed.flatMap(({ otherLanguage }) => otherLanguage ?? []));
  if (languages.size === 0) return [];
  return [`The workspace's ${new Intl.ListFormat('en-GB').format([...languages].sort())} files were not searched.`];
}
