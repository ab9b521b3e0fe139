import { headOf } from '../declarations';
import { asSeenFrom } from '../types/substitution';
import type { ClassType } from '../types/type';
import type { ClassSymbol } from './class-symbol';
import { findType, resolveType } from './scope';

/** What a class inherits from, without type arguments, which may name the very members that it inherits. */
export interface Ancestry {
  parents: ClassSymbol[];
  superclass: ClassSymbol | undefined;
  /** The superclasses from the nearest on, and then the interfaces. */
  all: ClassSymbol[];
  /** The class or an ancestor is a library's, so it may have members and supertypes that we cannot see. */
  isOpen: boolean;
}

export function findAncestry(symbol: ClassSymbol): Ancestry {
  const { file, base, declaration, headerScope } = symbol;
  const named = base
    ? [base.symbol]
    : declaration.supertypes.map(headOf).map((name) => {
        const type = findType(name, headerScope, file);
        return type?.kind === 'class' ? type.symbol : file.table.opaque(name);
      });
  const parents = named.filter((parent) => !parent.inheritsFrom(symbol));
  if (!symbol.isObject && (parents[0]?.isInterface ?? true)) parents.unshift(file.table.languageType('Object').symbol);
  const all = [...new Set(parents.flatMap((parent) => [parent, ...parent.ancestry.get().all]))];
  return {
    parents,
    superclass: parents[0],
    all: [...all.filter(({ isInterface }) => !isInterface), ...all.filter(({ isInterface }) => isInterface)],
    isOpen: symbol.isOpaque || all.some(({ isOpaque }) => isOpaque),
  };
}

export function findSupertypes(symbol: ClassSymbol): Map<ClassSymbol, ClassType> {
  const { file, base, declaration, headerScope } = symbol;
  const written = base ? [base] : declaration.supertypes.map((syntax) => resolveType(syntax, headerScope, file));
  const supertypes = new Map<ClassSymbol, ClassType>();
  for (const parent of symbol.ancestry.get().parents) {
    const direct =
      written.find((type): type is ClassType => type.kind === 'class' && type.symbol === parent) ?? parent.rawType;
    supertypes.set(parent, direct);
    for (const [ancestor, type] of parent.supertypes.get()) {
      const known = supertypes.get(ancestor);
      if (!known || known.arguments.length < type.arguments.length) supertypes.set(ancestor, asSeenFrom(type, direct));
    }
  }
  return supertypes;
}
