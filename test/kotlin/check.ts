import { basename } from 'node:path';
import { expect } from 'vitest';
import { loadParser } from '../../src/codebase/parsers';
import { Project } from '../../src/languages/jvm/project';
import { kotlin } from '../../src/languages/kotlin/kotlin';
import { sourceLanguageOf } from '../../src/languages/languages';
import { parser as javaParser } from '../java/check';
import { installDirectory } from '../support/paths';

export const parser = await loadParser(installDirectory, kotlin);

/** The text of Sample.kt, or several files of either language by path. */
export type Sources = string | Record<string, string>;

export const outlineOf = (text: string, fileName = 'Sample.kt') => parser.read(text, fileName).outline;
export const keysOf = (text: string, fileName?: string) => outlineOf(text, fileName).methods.map(({ key }) => key);
export const resolverOf = (file: string) => sourceLanguageOf(file)!.resolver;

export function read(file: string, text: string) {
  return (sourceLanguageOf(file) === kotlin ? parser : javaParser).read(text, basename(file));
}

export function resolveAll(sources: Sources) {
  const texts = typeof sources === 'string' ? { 'Sample.kt': sources } : sources;
  const files = Object.entries(texts).map(([file, text]) => ({ file, ...read(file, text) }));
  const project = new Project(resolverOf);
  for (const { file, declarations, outline } of files) {
    expect(outline.syntaxErrorLines).toEqual([]);
    project.setDeclarations(file, declarations);
  }
  return files.map(({ file, outline, ...facts }) => ({ file, outline, ...project.resolve(file, facts) }));
}

/** Without the facade of Sample.kt, and without parameter types unless `expected` has them. */
function expectSame(actual: string[], expected: string[]) {
  const hasTypes = expected.some((edge) => edge.includes('('));
  const short = actual.map((edge) => (hasTypes ? edge : edge.replace(/\(.*?\)/g, '')).replaceAll('SampleKt.', ''));
  expect(short.sort()).toEqual([...expected].sort());
}

function edgesIn(sources: Sources, wanted: string) {
  return resolveAll(sources).flatMap(({ edges }) => edges.filter(({ kind }) => kind === wanted));
}

/** Asserts all the calls in `sources`. A guess is written with `~>`. */
export function checkCalls(sources: Sources, expected: string[]) {
  expectSame(
    edgesIn(sources, 'calls').map(
      ({ from, to, certainty }) => `${from} ${certainty === 'exact' ? '->' : '~>'} ${to.key}`,
    ),
    expected,
  );
}

/** Asserts what `statements` call, beside `declarations`. A guess starts with `~`. */
export function checkCallees(declarations: string, statements: string, expected: string[]) {
  expectSame(
    edgesIn(`${declarations}\nfun caller() {\n${statements}\n}`, 'calls')
      .filter(({ from }) => from === 'SampleKt.caller()')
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
