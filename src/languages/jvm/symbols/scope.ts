import { Flag, headOf, type TypeParameterSyntax, type TypeSyntax } from '../declarations';
import { Lazy } from '../dependencies';
import { asSuper } from '../types/hierarchy';
import { substitute } from '../types/substitution';
import { arrayOf, classType, PRIMITIVES, UNKNOWN, wildcard } from '../types/type';
import type { ClassType, Type, TypeVariable } from '../types/type';
import type { ClassSymbol } from './class-symbol';
import type { FileScope } from './file-scope';

/** The names in force inside a file, innermost first. A scope never changes, so a lambda can keep its own for later. */
export type Scope = { parent: Scope | undefined } & (
  | { kind: 'variable'; name: string; meaning: Type }
  | { kind: 'type'; name: string; meaning: TypeVariable | ClassType }
  | { kind: 'members'; name: ''; meaning: ClassSymbol }
);

export function withVariable(parent: Scope | undefined, name: string, type: Type): Scope {
  return { kind: 'variable', name, meaning: type, parent };
}

/** Declares type parameters, whose bounds may mention each other. */
export function withTypeParameters(
  parent: Scope | undefined,
  parameters: TypeParameterSyntax[],
  owner: object,
  file: FileScope,
): [Scope | undefined, TypeVariable[]] {
  let scope = parent;
  const variables = parameters.map(([name, ...syntax], index): TypeVariable => {
    const findBounds = (): Type[] =>
      syntax.length > 0 && !isOwnBound(name, parameters)
        ? syntax.map((bound) => resolveType(bound, scope, file))
        : [file.table.languageType('Object')];
    const bounds = new Lazy(file.table.dependencies, findBounds, []);
    const variable: TypeVariable = { kind: 'variable', owner, index, bounds, lower: undefined };
    scope = { kind: 'type', name, meaning: variable, parent: scope };
    return variable;
  });
  return [scope, variables];
}

/** `<A extends B, B extends A>` does not compile, and following such bounds would never end. */
function isOwnBound(name: string, parameters: TypeParameterSyntax[]): boolean {
  const reached = new Set([name]);
  for (const current of reached) {
    for (const [other, ...bounds] of parameters) {
      if (other === current) for (const bound of bounds) reached.add(elementName(bound));
      if (other === current && bounds.some((bound) => elementName(bound) === name)) return true;
    }
  }
  return false;
}

function elementName(syntax: TypeSyntax): string {
  return typeof syntax !== 'string' && /^(\[]|extends)$/.test(syntax[0])
    ? elementName(syntax[1] ?? '')
    : headOf(syntax);
}

export function resolveType(syntax: TypeSyntax, scope: Scope | undefined, file: FileScope): Type {
  if (typeof syntax === 'string') return PRIMITIVES.get(syntax) ?? expanded(typeNamed(syntax, scope, file));
  const parts: Type[] = [];
  for (let index = 1; index < syntax.length; index++) parts.push(resolveType(syntax[index] ?? '', scope, file));
  switch (syntax[0]) {
    case '[]':
      return arrayOf(parts[0] ?? UNKNOWN);
    case '?':
    case 'extends':
      return wildcard(parts[0], undefined);
    case 'super':
      return wildcard(undefined, parts[0]);
    case '&':
      return { kind: 'intersection', parts };
    default: {
      const type = typeNamed(syntax[0], scope, file);
      return type.kind === 'class' ? expanded(classType(type.symbol, parts, type.outer)) : type;
    }
  }
}

/** What a type alias stands for. One without its arguments gives a raw type. */
function expanded(type: Type): Type {
  if (type.kind !== 'class' || !(type.symbol.flags & Flag.Alias)) return type;
  const { symbol, arguments: parts } = type;
  const target = symbol.aliased;
  if (symbol.typeParameters.length === 0) return target;
  if (parts.length === 0 && target.kind === 'class') return target.symbol.rawType;
  return substitute(target, (variable) => (variable.kind === 'variable' && parts[variable.index]) || UNKNOWN);
}

function typeNamed(name: string, scope: Scope | undefined, file: FileScope): Type {
  const type = findDeclaredType(name, scope, file);
  if (!type) return name ? file.table.opaque(name).rawType : UNKNOWN;
  return type.kind === 'class' && type.symbol.thisType.outer ? innerType(type.symbol, scope) : type;
}

/** An inner class named on its own takes the type arguments of the class around the name. */
function innerType(symbol: ClassSymbol, scope: Scope | undefined): ClassType {
  for (let link = scope; link && symbol.outer; link = link.parent) {
    if (link.kind !== 'members' || !link.meaning.inheritsFrom(symbol.outer)) continue;
    return classType(symbol, [], asSuper(link.meaning.thisType, symbol.outer));
  }
  return symbol.rawType;
}

/** Finds a type variable or a raw class by a simple or qualified name, through any alias of a class. */
export function findType(
  name: string,
  scope: Scope | undefined,
  file: FileScope,
): TypeVariable | ClassType | undefined {
  const type = findDeclaredType(name, scope, file);
  const target = type && expanded(type);
  return target?.kind === 'class' ? target.symbol.rawType : type;
}

export function findDeclaredType(
  name: string,
  scope: Scope | undefined,
  file: FileScope,
): TypeVariable | ClassType | undefined {
  const dot = name.lastIndexOf('.');
  if (dot >= 0) {
    const owner = findType(name.slice(0, dot), scope, file);
    return (owner?.kind === 'class' ? owner.symbol.memberClass(name.slice(dot + 1)) : file.qualifiedClass(name))
      ?.rawType;
  }
  for (let link = scope; link; link = link.parent) {
    if (link.kind === 'type' && link.name === name) return link.meaning;
    const member = link.kind === 'members' ? link.meaning.memberClass(name) : undefined;
    if (member) return member.rawType;
  }
  return file.classNamed(name)?.rawType;
}
