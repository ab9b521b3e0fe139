import { Op, type Code, type NameCode, type SelectCode } from '../code';
import { Flag } from '../../jvm/declarations';
import type { FieldAccess } from '../../../facts/edges';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { FieldSymbol } from '../../jvm/symbols/members';
import { findType } from '../../jvm/symbols/scope';
import { asSuper, memberOfLibrary, memberType, sitesOf, unknownFrom, upperBounds } from '../../jvm/types/hierarchy';
import { INT, UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';
import { typeIn, type Context } from './context';
import { check, typeOf } from './targets';

/** What stands before a dot or on the left of an assignment. */
export interface Meaning {
  kind: 'value' | 'type' | 'package';
  type: Type;
  packageName: string;
  /** The field that holds the value, or the array that it is in. Only the user knows whether it is read or written. */
  field: FieldSymbol | undefined;
  line: number;
}

export function meaning(kind: Meaning['kind'], type: Type, field?: FieldSymbol, line = 0): Meaning {
  return { kind, type, packageName: '', field, line };
}

export function meaningOf(code: Code, context: Context): Meaning {
  switch (code[0]) {
    case Op.Name:
      return variableNamed(code, context) ?? typeOrPackage(code[1], context);
    case Op.Select:
      return selected(code, context);
    case Op.Index: {
      const { type, field, line } = meaningOf(code[1], context);
      check(code[2], INT, context);
      const [array = UNKNOWN] = upperBounds(type);
      return meaning('value', array.kind === 'array' ? array.element : unknownFrom([array]), field, line);
    }
    default:
      return meaning('value', typeOf(code, context));
  }
}

export function recordAccess({ field, line }: Meaning, kind: FieldAccess['kind'], { place }: Context): void {
  if (field?.reference) place?.access(field.reference, kind, line);
}

export function read(source: Meaning, context: Context): Type {
  recordAccess(source, 'reads', context);
  return source.kind === 'value' || source.type.kind === 'unknown' ? source.type : UNKNOWN;
}

function variableNamed([, name, line]: NameCode, context: Context): Meaning | undefined {
  for (let link = context.scope; link; link = link.parent) {
    if (link.kind === 'members') {
      const field = link.meaning.field(name);
      if (field) return fieldMeaning(field, link.meaning.thisType, line);
    } else if (link.name === name && link.kind === 'variable') {
      return meaning('value', link.meaning);
    }
  }
  for (const owners of context.file.staticImporters(name)) {
    for (const owner of owners) {
      const field = owner.field(name);
      if (field && field.flags & Flag.Static && isAccessible(field, context)) {
        return fieldMeaning(field, owner.rawType, line);
      }
    }
  }
  return undefined;
}

export function fieldMeaning(field: FieldSymbol, site: ClassType, line: number): Meaning {
  const type = field.type.get();
  return meaning('value', field.flags & Flag.Static ? type : memberType(type, field.owner, site), field, line);
}

function typeOrPackage(name: string, context: Context): Meaning {
  const type = findType(name, context.scope, context.file);
  if (type) return meaning('type', type);
  // It may as well be a library's class that is imported on demand.
  return { ...meaning('package', context.file.table.opaque(name).rawType), packageName: name };
}

function selected([, targetCode, name, line]: SelectCode, context: Context): Meaning {
  const target = meaningOf(targetCode, context);
  recordAccess(target, 'reads', context);
  if (target.kind === 'package') {
    const symbol = context.file.classInPackage(target.packageName, name);
    if (symbol) return meaning('type', symbol.rawType);
    return {
      ...target,
      type: memberOfLibrary(UNKNOWN, target.type, name),
      packageName: `${target.packageName}.${name}`,
    };
  }
  for (const site of sitesOf(target.type)) {
    const field = site.symbol.field(name);
    if (field) return fieldMeaning(field, site, line);
    const member = target.kind === 'type' ? site.symbol.memberClass(name) : undefined;
    if (member) return meaning('type', member.rawType);
  }
  return meaning('value', name === 'length' ? INT : memberOfLibrary(unknownFrom([target.type]), target.type, name));
}

/** The type of `this` or `Outer.this`. */
export function thisType(qualifier: string | undefined, context: Context): Type {
  const type = qualifier ? typeIn(context, qualifier) : context.owner.thisType;
  return type.kind === 'class' ? type.symbol.thisType : UNKNOWN;
}

/** The type of `super`, `Outer.super` or `Interface.super`. */
export function superType(qualifier: string | undefined, context: Context): Type {
  const named = thisType(qualifier, context);
  if (named.kind !== 'class') return UNKNOWN;
  if (qualifier && named.symbol.isInterface) return asSuper(context.owner.thisType, named.symbol) ?? named;
  const { superclass } = named.symbol.ancestry.get();
  return (superclass && asSuper(named, superclass)) ?? UNKNOWN;
}

export function isAccessible({ flags, owner }: { flags: number; owner: ClassSymbol }, context: Context): boolean {
  if (flags & Flag.Public || owner.file === context.file) return true;
  if (flags & Flag.Private) return false;
  if (owner.file.packageName === context.file.packageName) return true;
  for (let link = context.scope; link && flags & Flag.Protected; link = link.parent) {
    if (link.kind === 'members' && link.meaning.inheritsFrom(owner)) return true;
  }
  return false;
}
