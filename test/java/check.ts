import { expect } from 'vitest';
import { Project } from '../../src/languages/jvm/project';
import { loadParser } from '../../src/codebase/parsers';
import { java } from '../../src/languages/java/java';
import { installDirectory } from '../support/paths';

export const parser = await loadParser(installDirectory, java);

/** One file's text, or several by path. */
export type Sources = string | Record<string, string>;

const IMPORTS = ['util', 'util.concurrent', 'util.function', 'util.stream'].map((name) => `import java.${name}.*;`);

/** A lone text gets the common imports, on its first line. */
export function resolveAll(sources: Sources) {
  const texts = typeof sources === 'string' ? { 'Sample.java': IMPORTS.join('') + sources } : sources;
  const files = Object.entries(texts).map(([file, text]) => ({ file, ...parser.read(text) }));
  const project = new Project(() => java.resolver);
  for (const { file, declarations } of files) project.setDeclarations(file, declarations);
  return files.map(({ file, outline, ...facts }) => ({ file, outline, ...project.resolve(file, facts) }));
}

function expectSame(actual: string[], expected: string[]) {
  expect(actual.sort()).toEqual([...expected].sort());
}

function callsIn(sources: Sources) {
  return resolveAll(sources).flatMap(({ edges }) => edges.filter(({ kind }) => kind === 'calls'));
}

/** Asserts all the calls in `sources`. A guess is written with `~>`. */
export function checkCalls(sources: Sources, expected: string[]) {
  expectSame(
    callsIn(sources).map(({ from, to, certainty }) => `${from} ${certainty === 'exact' ? '->' : '~>'} ${to.key}`),
    expected,
  );
}

/** Asserts what `statements` call, beside `declarations`. A guess starts with `~`. */
export function checkCallees(declarations: string, statements: string, expected: string[]) {
  const calls = callsIn(`${declarations} class Caller { void run() throws Exception { ${statements} } }`);
  expectSame(
    calls
      .filter(({ from }) => from === 'Caller.run()')
      .map(({ to, certainty }) => (certainty === 'exact' ? to.key : `~${to.key}`)),
    expected,
  );
}

export function checkOverrides(sources: Sources, expected: string[]) {
  const overrides = resolveAll(sources).flatMap(({ edges, inheritedOverrides }) => [
    ...edges.filter(({ kind }) => kind === 'overrides').map(({ from, to }) => `${from} -> ${to.key}`),
    ...inheritedOverrides.map(({ from, to }) => `${from.key} -> ${to.key}`),
  ]);
  expectSame(overrides, expected);
}

export function checkFields(sources: Sources, expected: string[]) {
  const accesses = resolveAll(sources).flatMap(({ fieldAccesses }) => fieldAccesses);
  expectSame(
    accesses.map(({ from, kind, field }) => `${from} ${kind} ${field.key}`),
    expected,
  );
}
