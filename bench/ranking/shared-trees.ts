import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import { decodeSource } from '../../src/codebase/source-text';
import { bestOf } from '../../src/ranking/collections';
import { lastSegment } from '../../src/ranking/scope';
import type { Case } from './cases';
import { descendsFrom, existsAt } from './clones';
import type { CommitTree } from './commit-tree';

/** A method with fewer of its lines in common is another method, or has yet to get its fault. */
const LEAST_LIKENESS = 0.5;
const MAX_STALE_SECONDS = 500 * 86_400;

/** The first case, and the others that came soon after and descend from it. An ancestor cannot hold their fixes. */
export function casesThatMayShare(clone: string, cases: Case[], times: Map<string, number>): Case[] {
  const { commit } = cases[0]!;
  const soon = cases.filter((entry) => times.get(entry.commit)! - times.get(commit)! <= MAX_STALE_SECONDS);
  if (soon.length === 1) return soon;
  const descends = descendsFrom(
    clone,
    commit,
    soon.map((entry) => entry.commit),
  );
  const exists = existsAt(
    clone,
    commit,
    soon.flatMap(({ files }) => files),
  );
  return soon.filter((entry) => entry.commit === commit || (descends(entry.commit) && entry.files.some(exists)));
}

/** The case with its faulty methods as they stood in an earlier tree, or nothing if fewer than half were there yet. */
export async function movedBack(entry: Case, tree: CommitTree, codebase: Codebase): Promise<Case | undefined> {
  const methods: Case['methods'] = [];
  for (const { file, name, startLine, endLine } of entry.methods) {
    const namesakes = codebase.file(file)?.methods.filter((method) => plainNameOf(method) === name) ?? [];
    if (namesakes.length === 0) continue;
    const later = linesOf(decodeSource(await tree.readAt(entry.commit, file)).text, startLine, endLine);
    const text = await codebase.text(file);
    const likenessOf = (method: IndexedMethod): number => {
      const earlier = linesOf(text, method.startLine, method.endLine);
      return (2 * [...earlier].filter((line) => later.has(line)).length) / (earlier.size + later.size);
    };
    const [best] = bestOf(namesakes, likenessOf, 1);
    if (likenessOf(best!) >= LEAST_LIKENESS)
      methods.push({ file, name, startLine: best!.startLine, endLine: best!.endLine });
  }
  return methods.length > 0 && methods.length * 2 >= entry.methods.length ? { ...entry, methods } : undefined;
}

function plainNameOf({ name }: IndexedMethod): string {
  return lastSegment(name.replace(/\.<init>$/, ''));
}

function linesOf(text: string, startLine: number, endLine: number): Set<string> {
  const lines = text.split(/\r\n?|\n/, endLine).slice(startLine - 1);
  return new Set(lines.map((line) => line.replace(/\s+/g, '')));
}
