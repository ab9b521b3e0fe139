import type { Codebase, IndexedFile, IndexedMethod } from '../../codebase/codebase';
import { isGeneratedClass, splitClassName } from '../../report/identifiers';
import type { Frame } from '../../report/report';
import { filesAtPath, inPackage, withParameters } from './workspace-types';

/** The methods that a frame's names can mean, the likeliest first. Its line only chooses among them. */
export function methodsOfFrame(frame: Frame, codebase: Codebase): IndexedMethod[] {
  if (isGeneratedClass(frame.className) || (frame.fileName && !frame.fileName.endsWith('.java'))) return [];
  const candidates = filesOfFrame(frame, codebase).flatMap((file) => candidatesIn(file, frame));
  const atLine = candidates.filter((method) => holdsLine(method, frame.line));
  const fitting = withParameters(candidates, frame.parameterTypes);
  // A lambda's parameters are not those of its method.
  const sure = atLine.filter((method) => fitting.includes(method) || frame.methodName.startsWith('lambda$'));
  if (sure.length > 0) return innermostOf(sure);
  if (sourceNameOf(frame.methodName) === undefined) return [];
  const { typeName } = splitClassName(frame.className);
  const distance = (method: IndexedMethod): number =>
    (method.outline.kind === 'field' ? 1e9 : 0) +
    (method.outline.typeName.replaceAll('.', '$') === typeName ? 0 : 1e8) +
    (method.outline.hasBody ? 0 : 1e7) +
    (frame.line ? Math.min(Math.abs(frame.line - method.startLine), Math.abs(frame.line - method.endLine)) : 0);
  return fitting.toSorted((a, b) => distance(a) - distance(b));
}

export function holdsLine({ startLine, endLine }: IndexedMethod, line: number | undefined): boolean {
  return line !== undefined && startLine <= line && line <= endLine;
}

export function filesOfFrame({ className, fileName }: Frame, codebase: Codebase): IndexedFile[] {
  if (!className) return filesAtPath(fileName ?? '', codebase);
  const { packageName, typeName } = splitClassName(className);
  // A dollar sign nearly always starts a nested class, but it may be part of a name.
  const names = new Set([typeName.split(/(?<=.)[.$]/)[0] ?? '', typeName.replace(/(?<=.)\$[^$]*$/, ''), typeName]);
  const namesakes = [...names].flatMap((name) => codebase.typesNamed(name));
  const types = inPackage(namesakes, packageName).filter(({ type }) => !packageName || names.has(type.name));
  // Without a package, the class may be in the default one.
  const inDefaultPackage = types.filter(({ file }) => file.packageName === '');
  return [...new Set((inDefaultPackage.length > 0 ? inDefaultPackage : types).map(({ file }) => file))];
}

function candidatesIn(file: IndexedFile, frame: Frame): IndexedMethod[] {
  const name = sourceNameOf(frame.methodName);
  const named = file.methods.filter((method) => name === undefined || isCompiledInto(method, name));
  if (!frame.className) return named;
  const { packageName, typeName } = splitClassName(frame.className);
  const printed = shapeOf(typeName);
  const sameClass = named.filter(({ outline }) => {
    const actual = shapeOf(outline.typeName);
    return actual === printed || (!packageName && actual.endsWith(`.${printed}`));
  });
  if (sameClass.length > 0 || !printed.endsWith('#')) return sameClass;
  // An anonymous class may have moved into or out of another.
  return named.filter(({ outline }) => shapeOf(outline.typeName).endsWith('#'));
}

/** The compiler numbers anonymous and local classes, and any edit can change the numbers. */
function shapeOf(typeName: string): string {
  return typeName.replace(/\$\d+(?![^.$])/g, '.#').replace(/\$\d*/g, '.');
}

/** The name in the source of a compiled method, or nothing if only the line can tell. */
function sourceNameOf(methodName: string): string | undefined {
  if (methodName === '' || /^lambda\$(?:null\$)?\d+$/.test(methodName)) return undefined;
  const host = /^lambda\$(?:lambda\$)*([^$]+)\$/.exec(methodName)?.[1];
  if (host) return host === 'new' ? '<init>' : host === 'static' ? '<clinit>' : host;
  // AspectJ and Byte Buddy move a method's body under another name.
  return methodName.replace(/_aroundBody\d+$|\$original\$\w+$/, '');
}

function isCompiledInto({ outline }: IndexedMethod, name: string): boolean {
  if (outline.kind === 'field') return name === (outline.isStatic ? '<clinit>' : '<init>');
  return outline.simpleName === name;
}

/** One method for each file: copies of a class in several modules remain as alternatives. */
function innermostOf(methods: IndexedMethod[]): IndexedMethod[] {
  return [...new Map(methods.map((method) => [method.file, method])).values()];
}
