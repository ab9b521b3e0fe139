import type { Codebase, IndexedType, Neighbour } from '../../codebase/codebase';
import type { Method } from '../../protocol/method';
import { groupBy } from '../../ranking/collections';
import { fieldsNamed, lineageOf, simpleNameOf, typeOf, wordsIn } from './declarations';

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;

/**
 * For each implementation of a method that `caller` calls, how well it fits the receiver: 2 if the caller's file names
 * its class, 1 if the receiver is declared as a narrower type that has it, else 0. One that the receiver cannot be is
 * left out. The graph knows only the declaration that is called, so the receiver's type is read from the text.
 */
export async function receiverFits(
  { id }: Method,
  calls: Neighbour[],
  implementations: Neighbour[],
  codebase: Codebase,
): Promise<Map<Neighbour, number>> {
  const fits = new Map<Neighbour, number>();
  const caller = codebase.method(id);
  if (!caller || implementations.length === 0) return fits;
  const text = await codebase.text(caller.file);
  const source = text.slice(caller.outline.start, caller.outline.end);
  const named = new Set(wordsIn(text));

  /** Undefined unless the type of every receiver is known. */
  async function receiverTypes(name: string): Promise<IndexedType[] | undefined> {
    const types: IndexedType[] = [];
    const sites = new RegExp(String.raw`(?:(${NAME})?\s*([?!]*\.|::)\s*)?\b${escaped(name)}\b`, 'gu');
    for (const [, receiver, dot] of source.matchAll(sites)) {
      const own = typeOf(caller!, codebase);
      // A call without a receiver may be on an outer class, or on a lambda's.
      const found = !dot || receiver === 'this' ? [own ?? []].flat() : receiver ? await declaredAs(receiver) : [];
      if (found.length === 0) return undefined;
      types.push(...found);
    }
    return types;
  }

  async function declaredAs(variable: string): Promise<readonly IndexedType[]> {
    const name = escaped(variable);
    const declaration = new RegExp(
      String.raw`\b(\p{Lu}\w*)(?:<[^;=()]*>)?\s+${name}\b|\b${name}\s*:\s*(\p{Lu}\w*)`,
      'u',
    );
    const match = declaration.exec([source, ...(await fieldsNamed([variable], caller!, codebase))].join('\n'));
    return codebase.typesNamed(match?.[1] ?? match?.[2] ?? '');
  }

  for (const [declared, own] of groupBy(implementations, ({ origin }) => origin)) {
    const owner = calls.some(({ method }) => method === declared) ? typeOf(declared, codebase) : undefined;
    const inherits = (type: IndexedType, from: IndexedType): boolean =>
      lineageOf(type, codebase).some((each) => each.type === from.type);
    const receivers = owner && (await receiverTypes(declared.outline.simpleName));
    const isNarrower =
      receivers?.length && receivers.every((type) => type.type !== owner?.type && inherits(type, owner!));
    for (const implementation of own) {
      const type = typeOf(implementation.method, codebase);
      // A class that is not the interface's can still give its method to a subclass that is.
      const canBe = (receiver: IndexedType): boolean =>
        !type ||
        inherits(type, receiver) ||
        inherits(receiver, type) ||
        codebase.subtypesOf(type).some((sub) => inherits(sub, receiver));
      if (isNarrower && !receivers.some(canBe)) continue;
      fits.set(implementation, type && named.has(simpleNameOf(type)) ? 2 : isNarrower ? 1 : 0);
    }
  }
  return fits;
}

function escaped(name: string): string {
  return name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
