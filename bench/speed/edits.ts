import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import type { WorkspaceIndex } from '../../src/codebase/workspace-index';

export type EditKind = 'body' | 'signature';

const EDITED_FILES = 20;
/** No source has this word, so a search for it shows whether the edit has arrived. */
const MARKER = 'zzprobe';

/** The most called method of each of some files, which are spread evenly over the workspace. */
export async function typicalTargets(codebase: Codebase): Promise<IndexedMethod[]> {
  const files = codebase.files.filter(({ methods }) => methods.some(isEditable));
  const spread = files.filter((_, index) => index % Math.ceil(files.length / EDITED_FILES) === 0);
  return Promise.all(spread.map(({ methods }) => mostCalled(codebase, methods)));
}

export async function mostCalled(codebase: Codebase, methods: readonly IndexedMethod[]): Promise<IndexedMethod> {
  const callers = new Map(methods.filter(isEditable).map((method) => [method, 0]));
  for (const { origin } of await codebase.neighbours([...callers.keys()], 'callers')) {
    callers.set(origin, callers.get(origin)! + 1);
  }
  return [...callers].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** Saves an edit to a method, times it until both the graph and the text index show it, and undoes it. */
export async function timeEdit(
  index: WorkspaceIndex,
  folder: string,
  target: IndexedMethod,
  kind: EditKind,
): Promise<number> {
  const path = join(folder, target.file);
  const original = readFileSync(path);
  const text = edited(await index.codebase.text(target.file), target, kind);
  const started = performance.now();
  writeFileSync(path, text);
  await index.refresh({ files: [target.file] });
  const { codebase } = index;
  const found = Array.from(codebase.methodField('body').postings(MARKER).documents, (n) => codebase.methods[n]!);
  const callees = await codebase.neighbours(found, 'callees');
  const milliseconds = performance.now() - started;
  if (!callees.some(({ method }) => method.outline.simpleName === MARKER) && kind === 'signature') {
    throw new Error(`The graph does not show the edit to ${target.id}.`);
  }
  if (found.length === 0) throw new Error(`The text index does not show the edit to ${target.id}.`);
  writeFileSync(path, original);
  await index.refresh({ files: [target.file] });
  return milliseconds;
}

/** A body gains a statement. A signature gains a parameter, and its class a method that the body then calls. */
function edited(text: string, { outline }: IndexedMethod, kind: EditKind): string {
  const [head, tail] = [text.slice(0, outline.end - 1), text.slice(outline.end)];
  if (kind === 'body') return `${head}\nint ${MARKER} = 0;\n}${tail}`;
  const parameter = outline.parameterTypes.length > 0 ? 'char added, ' : 'char added';
  const declaration = head.slice(outline.start).replace(`${outline.simpleName}(`, `${outline.simpleName}(${parameter}`);
  return `${head.slice(0, outline.start)}${declaration}\n${MARKER}();\n}\nstatic void ${MARKER}() {}${tail}`;
}

function isEditable({ outline, startLine, endLine }: IndexedMethod): boolean {
  return outline.kind === 'method' && outline.hasBody && endLine > startLine;
}
