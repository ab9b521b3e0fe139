import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { FieldSymbol } from '../../jvm/symbols/members';
import { findType } from '../../jvm/symbols/scope';

/** The field that a simple or qualified name means in the body of a class. */
export function findField(name: string, { scope, file }: ClassSymbol): FieldSymbol | undefined {
  const dot = name.lastIndexOf('.');
  if (dot >= 0) {
    const owner = findType(name.slice(0, dot), scope, file);
    return owner?.kind === 'class' ? owner.symbol.field(name.slice(dot + 1)) : undefined;
  }
  const owners: ClassSymbol[] = [];
  for (let link: typeof scope | undefined = scope; link; link = link.parent) {
    if (link.kind === 'members') owners.push(link.meaning);
  }
  return [...owners, ...file.staticImporters(name).flat()].find((owner) => owner.field(name))?.field(name);
}
