import { CONSTRUCTOR, Flag, type ClassDeclaration, type MethodDeclaration } from '../../jvm/declarations';
import type { OpenClass } from './members';
import { erasedName } from './written-types';

/** Adds the supertypes, constructors and methods that the language gives a class without their being written. */
export function addImplicitMembers({ kind, declaration, components }: OpenClass): void {
  const { simpleName, supertypes, methods } = declaration;
  if (kind === 'annotation') supertypes.push('java.lang.annotation.Annotation');
  if (kind === 'enum') {
    supertypes.unshift(['java.lang.Enum', simpleName]);
    addUnlessDeclared(declaration, ['values', Flag.Public | Flag.Static, [], ['[]', simpleName]]);
    addUnlessDeclared(declaration, ['valueOf', Flag.Public | Flag.Static, ['java.lang.String'], simpleName]);
  }
  if (kind === 'record') {
    supertypes.unshift('java.lang.Record');
    const flags = Flag.Public | (components.at(-1)?.isVarargs ? Flag.Varargs : 0);
    addUnlessDeclared(declaration, [CONSTRUCTOR, flags, components.map(({ type }) => type), 'void']);
    for (const { name, type } of components)
      addUnlessDeclared(declaration, [name, Flag.Public, [], type, '', [], name]);
  }
  if (!(declaration.flags & Flag.Interface) && !methods.some(([name]) => name === CONSTRUCTOR)) {
    methods.push([CONSTRUCTOR, Flag.Public, [], 'void']);
  }
}

export function addUnlessDeclared({ methods }: ClassDeclaration, method: MethodDeclaration): void {
  const erasure = ([, , parameters]: MethodDeclaration): string => parameters.map(erasedName).join();
  if (!methods.some((other) => other[0] === method[0] && erasure(other) === erasure(method))) methods.push(method);
}
