import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { findType } from '../../jvm/symbols/scope';
import { memberOfLibrary } from '../../jvm/types/hierarchy';
import { UNKNOWN, type Type } from '../../jvm/types/type';
import { Op, type Code, type NameCode } from '../code';
import { Trait } from '../declarations';
import { companionOf } from '../symbols/members';
import { narrowed } from '../types/kinds';
import { apply } from './application';
import { castOf, lookUp, type Casts, type Context, type Environment } from './context';
import { recordProperty } from './effects';
import { typeOf } from './expressions';
import { fromLibrary } from './libraries';
import type { Choice } from './overloads';
import { Search } from './search';

/** What stands before a dot, or is assigned to. */
export interface Meaning {
  /** Of its value. For the name of a class that is its companion, if it has one. */
  type: Type;
  symbol?: ClassSymbol;
  /** It may name a package. */
  path?: string;
  property?: Choice;
  /** For `field` in an accessor, its property. */
  backing?: MethodSymbol | undefined;
}

const NO_ARGUMENTS = { values: [] };

/** Evaluates all but the last name in `code`, whose own use is not yet recorded. */
export function meaningOf(code: Code, context: Context): Meaning {
  if (code[0] !== Op.Name && code[0] !== Op.Select) return { type: typeOf(code, context) };
  const meaning =
    code[0] === Op.Name ? meaningOfName(code, context) : memberMeaning(readMeaning(code[2], context), code[3], context);
  const cast = context.casts && castOf(subjectOf(code, context), context);
  if (cast) meaning.type = narrowed(meaning.type, cast);
  return meaning;
}

/** The meaning of a receiver, with its use recorded. */
export function readMeaning(code: Code, context: Context): Meaning {
  const meaning = meaningOf(code, context);
  recordProperty(meaning, 'reads', code[1], context);
  return meaning;
}

function meaningOfName([, , name]: NameCode, context: Context): Meaning {
  const variable = lookUp(context, 'variable', name);
  if (variable) return { type: variable.type, backing: variable.property };
  const search = new Search(context.file.library.propertyName(name), NO_ARGUMENTS, context);
  const property = search.findUnqualified();
  if (property) return meaningOfProperty(property, context);
  const type = context.file.library.functionName(name).isCapitalized
    ? findType(name, context.scope, context.file)
    : undefined;
  if (type?.kind === 'class') return meaningOfClass(type.symbol, name);
  // The library's `java` and `kotlin` are more likely packages.
  const guess = search.guess();
  return guess?.method.owner.file.path
    ? meaningOfProperty(guess, context)
    : { type: memberOfLibrary(UNKNOWN, UNKNOWN, name), path: name };
}

export function memberMeaning(owner: Meaning, name: string, context: Context): Meaning {
  const { type, symbol, path } = owner;
  const inPackage = path && /^\p{Lu}/u.test(name) ? findType(`${path}.${name}`, undefined, context.file) : undefined;
  const nested = inPackage?.kind === 'class' ? inPackage.symbol : symbol?.memberClass(name);
  if (nested) return meaningOfClass(nested, name);
  const search = new Search(context.file.library.propertyName(name), NO_ARGUMENTS, context);
  const property =
    (symbol && search.findStatic(symbol)) ??
    (path ? search.findInPackage(path) : undefined) ??
    search.findOn(type) ??
    search.guess(type);
  if (property) return meaningOfProperty(property, context);
  return { type: fromLibrary(type, name, []), ...(path && { path: `${path}.${name}` }) };
}

function meaningOfProperty(property: Choice, context: Context): Meaning {
  return { type: apply(property, NO_ARGUMENTS, context, true), property };
}

function meaningOfClass(symbol: ClassSymbol, name: string): Meaning {
  const value = symbol.flags & Trait.Object ? symbol : companionOf(symbol);
  if (value) return { type: value.thisType, symbol };
  // What a file imports from a library under a name in capitals is a constant.
  const isClass = symbol.isOpaque && name !== name.toUpperCase();
  return { type: isClass ? symbol.rawType : memberOfLibrary(UNKNOWN, UNKNOWN, name), symbol };
}

/** What a test of `code` would tell about: a variable, a receiver, or a path of properties. */
export function subjectOf(code: Code, context: Context): Casts['subject'] | undefined {
  if (code[0] === Op.This) return receiverNamed(code[2], context);
  if (code[0] === Op.Name) return lookUp(context, 'variable', code[2]) ?? code[2];
  if (code[0] !== Op.Select) return undefined;
  if (code[2][0] === Op.This) return code[3];
  const owner = subjectOf(code[2], context);
  return owner && `${typeof owner === 'string' ? owner : owner.name}.${code[3]}`;
}

export function receiverNamed(
  label: string,
  { environment }: Context,
): Extract<Environment, { kind: 'receiver' }> | undefined {
  let link = environment;
  while (link && (link.kind !== 'receiver' || (label && link.name !== label))) link = link.parent;
  return link;
}
