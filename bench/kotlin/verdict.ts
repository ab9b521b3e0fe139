import type { Method } from '../../src/protocol/method';
import type { Pairs } from '../graph/pairs';

export interface CompilerPlace {
  id: string;
  file: string;
  /** The line of its name. */
  line: number;
  name: string;
  isFunction: boolean;
}

/** What KotlinCalls.java wrote. */
export interface Verdict {
  places: CompilerPlace[];
  calls: Pairs;
  /** Real calls that reach no written code. They are neither false when found nor missed when not. */
  idleCalls: Pairs;
  unresolved: number;
}

export function readVerdict(output: string): Verdict {
  const verdict: Verdict = { places: [], calls: new Map(), idleCalls: new Map(), unresolved: 0 };
  for (const row of output.trim().split(/\r?\n/)) {
    const [kind, first = '', second = '', line, fourth = '', fifth] = row.split('\t');
    if (kind === 'place') {
      verdict.places.push({ id: first, file: second, line: Number(line), name: fourth, isFunction: fifth === 'true' });
    } else if (kind === 'call') {
      (fourth === 'true' ? verdict.calls : verdict.idleCalls).set(`${first} -> ${second}`, Number(line));
    } else verdict.unresolved = Number(first);
  }
  return verdict;
}

/** For each of Culprit's places, by id, the compiler's first place of the same name within its lines. */
export function matchPlaces(methods: readonly Method[], places: CompilerPlace[]): Map<string, CompilerPlace> {
  const byName = new Map<string, CompilerPlace[]>();
  for (const place of places) {
    const key = `${place.file}:${place.name}`;
    byName.set(key, [...(byName.get(key) ?? []), place]);
  }
  const matches = new Map<string, CompilerPlace>();
  for (const { id, file, name, startLine, endLine } of methods) {
    const simpleName = name.slice(name.lastIndexOf('.') + 1).replace('<clinit>', '<init>');
    const match = byName.get(`${file}:${simpleName}`)?.find(({ line }) => startLine <= line && line <= endLine);
    if (match) matches.set(id, match);
  }
  return matches;
}
