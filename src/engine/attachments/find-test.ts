import type { Codebase, IndexedFile, IndexedMethod, IndexedType } from '../../codebase/codebase';
import { CulpritError } from '../../protocol/errors';

export interface FoundTest {
  /** It may be inherited, and so lie in another file than its class. */
  method: IndexedMethod;
  file: IndexedFile;
  /** `CartTest.Empty`. */
  typeName: string;
}

const ADVICE = 'Name a test method as Class#method, such as CartTest#addsItems.';

/** Takes a method's id, or a test's name as build tools and editors print it. */
export function findTest(written: string, codebase: Codebase): FoundTest {
  const byId = codebase.method(written);
  const found = byId
    ? [{ method: byId, file: codebase.file(byId.file)!, typeName: byId.outline.typeName }]
    : findByName(written, codebase);
  if (found.length > 1) {
    const choices = found.map(({ method }) => method.id).join(', ');
    throw new CulpritError('input', `Several tests are named ${written}. Add the package, or give one of: ${choices}.`);
  }
  return found[0]!;
}

export function binaryNameOf({ packageName }: IndexedFile, typeName: string): string {
  return [packageName, typeName.replaceAll('.', '$')].filter(Boolean).join('.');
}

function findByName(written: string, codebase: Codebase): FoundTest[] {
  const name = written.trim().replace(/(\([^()]*\))?(\[.*\])?$/, '');
  const [, type, methodName] = /^(.+?)\s*(?:#|::| > )\s*`?(.+?)`?$/.exec(name) ?? /^(.+)\.`?(.+?)`?$/.exec(name) ?? [];
  if (!type || !methodName) throw new CulpritError('input', `"${written}" names no test method. ${ADVICE}`);
  const typePath = type.replace(/[$/]/g, '.');
  const types = codebase
    .typesNamed(typePath.slice(typePath.lastIndexOf('.') + 1))
    .filter(({ file, type }) => `.${file.packageName}.${type.name}`.endsWith(`.${typePath}`));
  if (types.length === 0) throw new CulpritError('input', `The workspace has no class ${type}. ${ADVICE}`);
  const found = types.flatMap((owner) => {
    const method = methodOf(owner, methodName, codebase);
    return method ? [{ method, file: owner.file, typeName: owner.type.name }] : [];
  });
  if (found.length === 0) throw new CulpritError('input', `${type} has no method ${methodName}. ${ADVICE}`);
  return found;
}

function methodOf(start: IndexedType, name: string, codebase: Codebase): IndexedMethod | undefined {
  const owners = new Set([start]);
  for (const owner of owners) {
    const own = owner.file.methods.find(
      ({ outline }) => outline.typeName === owner.type.name && outline.simpleName === name,
    );
    if (own) return own;
    for (const parent of codebase.supertypesOf(owner)) owners.add(parent);
  }
  return undefined;
}
