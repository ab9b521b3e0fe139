import type { NamedType } from '../../facts/details';
import type { TypeSyntax } from './declarations';
import type { ClassSymbol } from './symbols/class-symbol';
import { qualify } from './symbols/symbol-table';
import { current, type Type } from './types/type';

/** A written type in the words of the facts. */
export function writtenType(syntax: TypeSyntax): NamedType {
  if (typeof syntax === 'string') return { name: syntax };
  const [name, ...parts] = syntax;
  if (name === 'extends' || name === 'super' || name === '&') return writtenType(parts[0] ?? '?');
  return parts.length > 0 ? { name, arguments: parts.map(writtenType) } : { name };
}

/** The type of an expression in the words of the facts, without arguments. A library's class has its simple name. */
export function inferredType(inferred: Type): NamedType | undefined {
  const type = current(inferred);
  if (type.kind === 'primitive') return { name: type.name };
  if (type.kind !== 'class') return undefined;
  return namedClass(type.symbol.base?.symbol ?? type.symbol);
}

export function namedClass(symbol: ClassSymbol): NamedType {
  return { name: qualifiedName(symbol), ...(symbol.reference && { reference: symbol.reference }) };
}

function qualifiedName({ outer, file, simpleName }: ClassSymbol): string {
  return qualify(outer ? qualifiedName(outer) : file.packageName, simpleName);
}
