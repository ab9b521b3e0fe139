import { Op, type Code } from '../code';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { sitesOf } from '../../jvm/types/hierarchy';
import type { Context } from './context';
import { meaningOf, recordAccess, type Meaning } from './names';

/** Methods of containers that only change them, and those that also give something back from them. */
const STORES = /^(add|put|set|clear|offer|push|append|insert|delete|retain|sort|lazySet|invalidate)([A-Z]|$)/;
const EXCHANGES =
  /^(remove|poll|pop|take|drain|replace|compute|merge|getAnd|compareAnd|increment|decrement)([A-Z]|$)|AndGet$/;
const CONTAINER_PACKAGES = /^java\.util(\.concurrent(\.atomic)?)?$/;
const CONTAINER_NAMES = /(List|Set|[mM]ap|Queue|Deque|Collection|Table|Cache|Multiset)$|^StringBu(ilder|ffer)$/;

/** A call on a field reads it, unless it changes the collection, builder or atomic value that the field holds. */
export function recordReceiverAccess(code: Code, receiver: Meaning, name: string, context: Context): void {
  const holder = receiver.field ? receiver : holderOfElement(code, context);
  if (!holder?.field?.reference) return;
  const exchanges = EXCHANGES.test(name);
  const changes = (exchanges || STORES.test(name)) && isContainer(receiver);
  if (changes) recordAccess(holder, 'writes', context);
  if (!changes || exchanges) recordAccess(holder, 'reads', context);
}

/** What `groups` means in `groups.get(key)`, since a change to that element is a change to `groups`. */
function holderOfElement(code: Code, context: Context): Meaning | undefined {
  const holder = code[0] === Op.Call && code[2] === 'get' ? code[1] : null;
  const isVariable = holder?.[0] === Op.Name || (holder?.[0] === Op.Select && holder[1][0] === Op.This);
  return holder && isVariable ? meaningOf(holder, context) : undefined;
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
