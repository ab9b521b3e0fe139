import type { Codebase, IndexedMethod, IndexedType } from '../../codebase/codebase';
import { splitClassName } from '../../report/identifiers';
import type { Name, Report } from '../../report/report';
import type { NamedMethod, NamedType, Naming } from './evidence';
import {
  inPackage,
  methodsCalled,
  methodsOf,
  overridesOf,
  supertypesOf,
  typesPrintedAs,
  withParameters,
} from './workspace-types';

const SUREST_FIRST: Naming[] = ['qualified', 'inherited', 'override', 'with-class', 'call', 'word'];
/** A bare name that more methods share says nothing about any of them. */
const MAX_NAMESAKES = 40;
const MAX_UNQUALIFIED_RETURNERS = 3;
const MAX_LOGGING_METHODS = 200;

export function namedMethods(report: Report, names: Name[], types: NamedType[], codebase: Codebase): NamedMethod[] {
  const namedClasses = classesAndSupertypes(types, codebase);
  const found = new Map<IndexedMethod, NamedMethod>();
  for (const name of [...names, ...loggingMethods(report)]) {
    const seen = new Set<IndexedMethod>();
    for (const [how, methods] of waysToRead(name, namedClasses, codebase)) {
      for (const method of methods.filter((method) => !seen.has(method))) {
        seen.add(method);
        const named = { method, how, places: name.places, count: name.count, ambiguity: methods.length };
        const earlier = found.get(method);
        found.set(method, earlier ? merged(earlier, named) : named);
      }
    }
  }
  return [...found.values()].sort((a, b) => SUREST_FIRST.indexOf(a.how) - SUREST_FIRST.indexOf(b.how));
}

function waysToRead(name: Name, namedClasses: Set<string>, codebase: Codebase): [Naming, IndexedMethod[]][] {
  if (name.kind === 'construction') {
    const types = inPackage(codebase.typesNamed(name.name), name.packageName);
    if (types.length > 0) return [['qualified', types.flatMap((type) => methodsOf(type, '<init>'))]];
  }
  // A function may be named like a class, as Compose's are.
  const mayBeFunction = name.kind === 'class' && !name.isPlainWord && codebase.typesNamed(name.name).length === 0;
  if (name.kind === 'constant' || name.kind === 'annotation' || (name.kind === 'class' && !mayBeFunction)) return [];
  const namesakes = methodsCalled(name.name, codebase);
  if (namesakes.length === 0) return [];
  const owners = name.owner ? inPackage(codebase.typesNamed(name.owner), name.packageName) : [];
  const ofOwners = membersOf(owners.slice(0, MAX_NAMESAKES), name.name, codebase);
  if (ofOwners.some(([, methods]) => methods.length > 0)) return ofOwners;
  const extensions = namesakes.filter(({ signature }) => signature.includes(`${name.owner}.${name.name}`));
  if (extensions.length > 0) return [['qualified', extensions]];
  // `Math.max` or `list.add` is a library's method, whatever else has that name. A longer name may still be inherited.
  if (name.owner && (name.packageName || !/\p{Ll}\p{Lu}/u.test(name.name))) return [];
  return [
    ['with-class', namesakes.filter(({ file, outline }) => namedClasses.has(`${file} ${outline.typeName}`))],
    [
      name.kind === 'member' || name.kind === 'class' ? 'word' : 'call',
      namesakes.length > MAX_NAMESAKES ? [] : namesakes,
    ],
  ];
}

function membersOf(owners: IndexedType[], name: string, codebase: Codebase): [Naming, IndexedMethod[]][] {
  const declared = owners.flatMap((owner) => methodsOf(owner, name));
  const nearestInherited = (owner: IndexedType): IndexedMethod[] => {
    const versions = supertypesOf(owner, codebase).map((supertype) => methodsOf(supertype, name));
    return versions.find((methods) => methods.some(({ outline }) => outline.hasBody)) ?? versions.flat();
  };
  return [
    ['qualified', declared],
    ['inherited', declared.length > 0 ? [] : owners.flatMap(nearestInherited)],
    ['override', owners.flatMap((owner) => overridesOf(owner, name, codebase))],
  ];
}

function classesAndSupertypes(types: NamedType[], codebase: Codebase): Set<string> {
  const named = types.flatMap(({ file, typeName }) => {
    const type = file.types.find(({ name }) => name === typeName);
    return type ? [{ file, type }, ...supertypesOf({ file, type }, codebase)] : [];
  });
  return new Set(named.map(({ file, type }) => `${file.file} ${type.name}`));
}

/** `java.util.logging` names the method that logged. */
function loggingMethods({ logLines }: Report): Name[] {
  const names = new Map<string, Name>();
  for (const { logger, methodName: name } of logLines) {
    if (!logger || !name) continue;
    const { packageName, typeName: owner } = splitClassName(logger);
    const written = { kind: 'qualified', name, owner, packageName } as const;
    names.set(`${logger} ${name}`, { ...written, isPlainWord: false, places: ['message'], count: 1 });
  }
  return [...names.values()].slice(0, MAX_LOGGING_METHODS);
}

function merged(earlier: NamedMethod, later: NamedMethod): NamedMethod {
  const surer = SUREST_FIRST.indexOf(later.how) < SUREST_FIRST.indexOf(earlier.how) ? later : earlier;
  return { ...surer, places: [...new Set([...earlier.places, ...later.places])], count: earlier.count + later.count };
}

/** The methods whose return value was null, with what may have run in their place. */
export function nullReturners({ nullPointers }: Report, codebase: Codebase): IndexedMethod[] {
  const methods = nullPointers.slice(0, MAX_NAMESAKES).flatMap(({ returnedBy }) => {
    if (!returnedBy) return [];
    if (!returnedBy.className) {
      const namesakes = methodsCalled(returnedBy.name, codebase);
      return namesakes.length > MAX_UNQUALIFIED_RETURNERS ? [] : namesakes;
    }
    const versions = membersOf(typesPrintedAs(returnedBy.className, codebase), returnedBy.name, codebase);
    return versions.flatMap(([, overloads]) => withParameters(overloads, returnedBy.parameterTypes));
  });
  return [...new Set(methods)];
}
