import type { Codebase, IndexedFile, IndexedMethod } from '../../codebase/codebase';
import { spansLine } from '../../languages/jvm/frames';
import type { Location } from '../../report/report';
import type { LinkedMethod } from './evidence';
import { filesAtPath } from './workspace-files';

const MAX_METHODS_OF_A_LINK = 12;

/** The methods at the lines that links, mentions and pasted diffs point to. */
export function linkedMethods(locations: Location[], codebase: Codebase): LinkedMethod[] {
  const found = new Map<IndexedMethod, LinkedMethod>();
  for (const location of locations) {
    const { startLine, source } = location;
    if (startLine === undefined) continue;
    const methods = filesAtPath(location.path, codebase).flatMap((file) => methodsAt(location, file, codebase));
    for (const method of methods.length > MAX_METHODS_OF_A_LINK ? [] : methods) {
      const line = Math.max(spansLine(method, startLine) ? startLine : 0, method.outline.nameLine);
      if (!found.has(method)) found.set(method, { method, line, source, ambiguity: methods.length });
    }
  }
  return [...found.values()];
}

function methodsAt(location: Location, file: IndexedFile, codebase: Codebase): IndexedMethod[] {
  const { startLine = 0, endLine = startLine, methodName } = location;
  const innermost = codebase.methodAt(file.file, startLine);
  if (innermost && endLine <= innermost.endLine) return [innermost];
  const covered = file.methods.filter((method) => method.startLine <= endLine && method.endLine >= startLine);
  if (covered.length > 0) return covered;
  const named = file.methods.filter(({ outline }) => outline.simpleName === methodName);
  if (named.length > 0) return named;
  // A line between methods is most often the doc comment of the next one.
  const next = file.methods.find((method) => method.startLine > startLine);
  return next && next.outline.docStart < next.outline.start && next !== file.methods[0] ? [next] : [];
}
