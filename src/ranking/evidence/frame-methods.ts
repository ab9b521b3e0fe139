import type { Codebase, IndexedFile, IndexedMethod } from '../../codebase/codebase';
import { isHeadingLine, nameBeforeWeaving, spansLine, type CompiledFrame } from '../../languages/jvm/frames';
import type { SourceLanguage } from '../../languages/language';
import { SOURCE_LANGUAGES, sourceLanguageOf } from '../../languages/languages';
import { isGeneratedClass, splitClassName } from '../../report/identifiers';
import type { Frame } from '../../report/report';
import { mixinHandlersOf } from './mixin-handlers';
import { fileNameOf, filesAtPath } from './workspace-files';
import { inPackage, withParameters } from './workspace-types';

/** The methods that a frame's names can mean, the likeliest first. Its line only chooses among them. */
export function methodsOfFrame(frame: Frame, codebase: Codebase): IndexedMethod[] {
  if (isGeneratedClass(frame.className)) return [];
  const handlers = mixinHandlersOf(frame, codebase);
  if (handlers.length > 0) return handlers;
  const candidates = filesOfFrame(frame, codebase).flatMap((file) => candidatesIn(file, frame));
  const lineFor = (method: IndexedMethod): number | undefined => lineIn(codebase.files[method.fileOrdinal]!, frame);
  const fitting = withParameters(candidates, frame.parameterTypes);
  // A lambda's parameters are not those of its method.
  const sure = candidates.filter(
    (method) => spansLine(method, lineFor(method)) && (fitting.includes(method) || frame.methodName.includes('$')),
  );
  if (sure.length > 0) return innermostOf(sure);
  const distance = (method: IndexedMethod, line = lineFor(method)): number =>
    (method.outline.kind === 'field' ? 1e9 : 0) +
    (method.outline.hasBody ? 0 : 1e7) +
    (line ? Math.min(Math.abs(line - method.startLine), Math.abs(line - method.endLine)) : 0);
  return fitting.toSorted((a, b) => distance(a) - distance(b));
}

/** The frame's line, unless it counts in another file, as that of inlined or woven code does. */
export function lineIn(file: IndexedFile, frame: Frame): number | undefined {
  const isOwnFile = !frame.fileName || frame.fileName === fileNameOf(file.file);
  return isOwnFile && sourceLanguageOf(file.file)?.frames.isLineTelling(compiledOf(frame), file)
    ? frame.line
    : undefined;
}

function compiledOf({ className, methodName, line }: Frame): CompiledFrame {
  const { packageName, typeName } = splitClassName(className);
  return { typeName, hasPackage: packageName !== '', methodName: nameBeforeWeaving(methodName), line };
}

/** The frame was printed by another version of the file: its line lies outside the method that it names. */
export function isStale(frame: Frame, method: IndexedMethod, codebase: Codebase): boolean {
  const file = codebase.files[method.fileOrdinal]!;
  if (languageOf(frame, file) !== sourceLanguageOf(file.file)) return true;
  const line = lineIn(file, frame);
  // Eclipse's compiler gives a bridge method line 1.
  if (line === undefined || line === 1 || spansLine(method, line)) return false;
  return !isHeadingLine(method.outline.typeName, line, file);
}

export function filesOfFrame(frame: Frame, codebase: Codebase): IndexedFile[] {
  const { className, fileName } = frame;
  if (!className) return filesAtPath(fileName ?? '', codebase);
  const { packageName, typeName } = splitClassName(className);
  const names = new Set(SOURCE_LANGUAGES.flatMap(({ frames }) => frames.declaringTypes(typeName)));
  const namesakes = [...names].flatMap((name) => codebase.typesNamed(name));
  const files = inPackage(namesakes, packageName)
    .filter(({ file, type }) => languageOf(frame, file) && (!packageName || names.has(type.name)))
    .map(({ file }) => file);
  // Without a package, the class may be in the default one.
  const inDefaultPackage = files.filter((file) => file.packageName === '');
  return [...new Set(inDefaultPackage.length > 0 ? inDefaultPackage : files)];
}

/** The language whose compiler named the frame, or nothing if a frame of that language cannot be from this file. */
function languageOf({ fileName }: Frame, { file }: IndexedFile): SourceLanguage | undefined {
  const today = sourceLanguageOf(file);
  const printed = fileName ? sourceLanguageOf(fileName) : today;
  return printed && (printed === today || printed.name === today?.frames.convertedFrom) ? printed : undefined;
}

function candidatesIn(file: IndexedFile, frame: Frame): IndexedMethod[] {
  const line = lineIn(file, frame);
  const compiled = { ...compiledOf(frame), line };
  const { methodName } = compiled;
  if (!frame.className) {
    const isPlain = /^\w+$/.test(methodName);
    return file.methods.filter((method) =>
      isPlain ? method.outline.simpleName === methodName : spansLine(method, line),
    );
  }
  const places = [languageOf(frame, file), sourceLanguageOf(file.file)]
    .map((language) => language?.frames.placesOf(compiled, file) ?? [])
    .find((found) => found.length > 0);
  // At the class's heading, an implicit constructor is running, and no field's initializer.
  const isImplicit = (method: IndexedMethod): boolean =>
    method.outline.kind === 'field' &&
    !spansLine(method, line) &&
    methodName === '<init>' &&
    isHeadingLine(method.outline.typeName, line, file);
  return (places ?? []).filter((method) => !isImplicit(method));
}

/** One method for each file: copies of a class in several modules remain as alternatives. */
function innermostOf(methods: IndexedMethod[]): IndexedMethod[] {
  return [...new Map(methods.map((method) => [method.file, method])).values()];
}
