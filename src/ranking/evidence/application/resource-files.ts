import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import type { ReportedPart } from '../../../report/report';
import { filesAtPath } from '../workspace-files';
import { pointersTo, type Pointer } from './pointer';

const WEIGHTS = { withLine: 6, whole: 3 };

export function ofTemplate(part: ReportedPart, codebase: Codebase): Pointer[] {
  return pointersInto(codebase.application.templates(part.name), part, codebase);
}

/** A file's printed path is often that of its copy in a build folder or a jar, which keeps only the end of the path. */
export function ofFile(part: ReportedPart, codebase: Codebase): Pointer[] {
  const places = filesAtPath(part.name.replaceAll('\\', '/'), codebase).flatMap(({ methods }) => methods);
  return pointersInto(places, part, codebase);
}

function pointersInto(places: IndexedMethod[], { name, line }: ReportedPart, codebase: Codebase): Pointer[] {
  const shortName = name.replace(/.*[/\\](?=.*\.)/, '');
  const files = new Set(places.map(({ file }) => file));
  const atLine = line ? [...files].flatMap((file) => codebase.methodAt(file, line) ?? []) : [];
  if (line && atLine.length > 0) {
    return pointersTo(
      atLine.map((place) => ({ place, line })),
      {
        kind: 'file',
        text: `${shortName}:${line}`,
        reason: `the report points at line ${line}`,
        weight: WEIGHTS.withLine,
      },
    );
  }
  return pointersTo(
    places.map((place) => ({ place, line: place.startLine })),
    { kind: 'file', text: shortName, reason: `the report names ${shortName}`, weight: WEIGHTS.whole },
  );
}
