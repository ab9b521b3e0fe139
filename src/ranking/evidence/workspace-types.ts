import type { Codebase, IndexedMethod, IndexedType } from '../../codebase/codebase';
import { SOURCE_LANGUAGES, sourceLanguageOf } from '../../languages/languages';
import { splitClassName } from '../../report/identifiers';

const MAX_RELATIVES = 60;
const MAX_SUBTYPES = 600;
const SHADING_MARK = /(?:^|\.)(?:\w{0,20}shaded?|shadow(?:ed)?|relocated|repackaged|thirdparty|jarjar)\./;

/** The types that a printed name such as `com.shop.Cart$Line`, `c.s.Cart` or `Line` can mean, by the closest fit. */
export function typesPrintedAs(className: string, codebase: Codebase): IndexedType[] {
  const { packageName, typeName } = splitClassName(className);
  const nestedName = typeName.replace(/(?<=\w)\$(?=\D)/g, '.');
  const candidates = [...new Set([typeName, nestedName])].flatMap((name) =>
    codebase
      .typesNamed(name.slice(name.lastIndexOf('.') + 1))
      .filter(({ type }) => type.name === name || type.name.endsWith(`.${name}`)),
  );
  return inPackage(candidates, packageName);
}

export function inPackage(types: readonly IndexedType[], printed: string | undefined): IndexedType[] {
  if (!printed) return [...types];
  const exact = types.filter(({ file }) => file.packageName === printed);
  return exact.length > 0 ? exact : types.filter(({ file }) => isRespelling(printed, file.packageName));
}

/** Loggers abbreviate a package, trackers cut off its start, and shading puts it under another. */
function isRespelling(printed: string, actual: string): boolean {
  const [printedSegments, actualSegments] = [printed.split('.'), actual.split('.')];
  const isAbbreviated =
    printedSegments.length === actualSegments.length &&
    printedSegments.some((segment) => segment.length === 1) &&
    printedSegments.every((segment, index) => actualSegments[index]?.startsWith(segment));
  if (isAbbreviated || (printedSegments.length > 1 && actual.endsWith(printed))) return true;
  if (actualSegments.length > 1 && printed.endsWith(`.${actual}`)) return true;
  const mark = SHADING_MARK.exec(printed);
  return mark !== null && actual.endsWith(`.${printed.slice(mark.index + mark[0].length)}`);
}

export function methodsOf({ file, type }: IndexedType, simpleName: string): IndexedMethod[] {
  const { frames } = sourceLanguageOf(file.file) ?? {};
  const typeNames = frames?.typesWrittenAs(type.name) ?? [];
  const named = (name: string): IndexedMethod[] =>
    file.methods.filter(({ outline }) => outline.simpleName === name && typeNames.includes(outline.typeName));
  return simpleName === '<init>' ? named(simpleName) : (frames?.placesCalled(simpleName, named) ?? []);
}

/** The places of any type that people mean by a name. */
export function methodsCalled(name: string, codebase: Codebase): IndexedMethod[] {
  return SOURCE_LANGUAGES.flatMap((language) =>
    language.frames
      .placesCalled(name, (simpleName) => codebase.methodsNamed(simpleName))
      .filter(({ file }) => sourceLanguageOf(file) === language),
  );
}

/** Nearest first. */
export function supertypesOf(start: IndexedType, codebase: Codebase): IndexedType[] {
  return relativesOf(start, (type) => codebase.supertypesOf(type), MAX_RELATIVES);
}

/** The versions of a method in the subtypes of a type, or none if they are too many to say anything. */
export function overridesOf(base: IndexedType, simpleName: string, codebase: Codebase): IndexedMethod[] {
  const subtypes = relativesOf(base, (type) => codebase.subtypesOf(type), MAX_SUBTYPES);
  const overrides = subtypes.length > MAX_SUBTYPES ? [] : subtypes.flatMap((type) => methodsOf(type, simpleName));
  return overrides.length > MAX_RELATIVES ? [] : overrides;
}

/** Breadth first, until more than `limit` are found. */
function relativesOf(start: IndexedType, nextOf: (type: IndexedType) => IndexedType[], limit: number): IndexedType[] {
  const found = new Map([[start.type, start]]);
  for (const relative of found.values()) {
    if (found.size > limit + 1) break;
    for (const next of nextOf(relative)) found.set(next.type, next);
  }
  return [...found.values()].slice(1);
}

/** The overloads with these parameters. A type variable is printed erased, so their number is the second test. */
export function withParameters(methods: IndexedMethod[], printed: string[] | undefined): IndexedMethod[] {
  if (!printed) return methods;
  const sameNumber = methods.filter(({ outline }) => outline.parameterTypes.length === printed.length);
  const same = sameNumber.filter(({ outline }) => outline.parameterTypes.join() === printed.join());
  return [same, sameNumber].find((fitting) => fitting.length > 0) ?? methods;
}
