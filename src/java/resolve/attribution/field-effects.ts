import type { MethodSymbol } from '../symbols/members';
import { sitesOf } from '../types/hierarchy';
import type { Context } from './context';
import { recordAccess, type Meaning } from './names';

/** Methods of containers that only change them, and those that also give something back from them. */
const STORES = /^(add|put|set|clear|offer|push|append|insert|delete|retain|sort|lazySet|invalidate)([A-Z]|$)/;
const EXCHANGES =
  /^(remove|poll|pop|take|drain|replace|compute|merge|getAnd|compareAnd|increment|decrement)([A-Z]|$)|AndGet$/;
const CONTAINER_PACKAGES = /^java\.util(\.concurrent(\.atomic)?)?$/;
const CONTAINER_NAMES = /(List|Set|[mM]ap|Queue|Deque|Collection|Table|Cache|Multiset)$|^StringBu(ilder|ffer)$/;

/** A call on a field reads it, unless it changes the collection, builder or atomic value that the field holds. */
export function recordReceiverAccess(receiver: Meaning, name: string, context: Context): void {
  if (!receiver.field?.reference) return;
  const exchanges = EXCHANGES.test(name);
  const changes = (exchanges || STORES.test(name)) && isContainer(receiver);
  if (changes) recordAccess(receiver, 'writes', context);
  if (!changes || exchanges) recordAccess(receiver, 'reads', context);
}

function isContainer({ type }: Meaning): boolean {
  return sitesOf(type)
    .flatMap(({ symbol }) => [symbol, ...symbol.ancestry.get().all])
    .some(({ file, simpleName, reference }) =>
      CONTAINER_PACKAGES.test(file.packageName)
        ? simpleName !== 'EventListener'
        : !reference && CONTAINER_NAMES.test(simpleName),
    );
}

/** A record's accessor or one of Lombok's has no source, so its caller is the one that reads or writes the field. */
export function recordImplicitAccess(
  { declaration, owner, arity }: MethodSymbol,
  line: number,
  context: Context,
): void {
  const name = declaration[6];
  const field = name ? (owner.field(name) ?? owner.outer?.field(name)) : undefined;
  if (field?.reference) context.place?.access(field.reference, arity === 0 ? 'reads' : 'writes', line);
}
