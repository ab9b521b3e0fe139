import { sitesOf } from './types/hierarchy';
import type { Type } from './types/type';

/** Methods of containers that only change them, and those that also give something back from them. */
const STORES = /^(add|put|set|clear|offer|push|append|insert|delete|retain|sort|lazySet|invalidate)([A-Z]|$)/;
const EXCHANGES =
  /^(remove|poll|pop|take|drain|replace|compute|merge|getAnd|compareAnd|increment|decrement)([A-Z]|$)|AndGet$/;
const CONTAINER_PACKAGES = /^java\.util(\.concurrent(\.atomic)?)?$/;
const CONTAINER_NAMES = /(List|Set|[mM]ap|Queue|Deque|Collection|Table|Cache|Multiset)$|^StringBu(ilder|ffer)$/;

/** A call on a field reads it, unless it changes the collection, builder or atomic value that the field holds. */
export function effectOnContainer(receiver: Type, methodName: string): 'reads' | 'writes' | 'both' {
  const effect = EXCHANGES.test(methodName) ? 'both' : STORES.test(methodName) ? 'writes' : 'reads';
  return effect !== 'reads' && isContainer(receiver) ? effect : 'reads';
}

function isContainer(type: Type): boolean {
  return sitesOf(type)
    .flatMap(({ symbol }) => [symbol, ...symbol.ancestry.get().all])
    .some(({ file, simpleName, reference }) =>
      CONTAINER_PACKAGES.test(file.packageName)
        ? simpleName !== 'EventListener'
        : !reference && CONTAINER_NAMES.test(simpleName),
    );
}
