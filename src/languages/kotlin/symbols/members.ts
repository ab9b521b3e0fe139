import { CONSTRUCTOR, Flag } from '../../jvm/declarations';
import { LazyTable } from '../../jvm/dependencies';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { MethodSymbol } from '../../jvm/symbols/members';
import { capitalized, isPropertyName, particularsOf, propertyName, Trait } from '../declarations';

/** Kotlin hides the JVM's methods of these, and has the library's in their place. */
const REPLACED = /^(String|Integer|Long|Short|Byte|Character|Boolean|Double|Float|Number|CharSequence)$/;
const NOT_OF_ANY = /^(wait|notify|notifyAll|finalize)$/;
/** The methods of the JVM's collections that are properties in Kotlin, though they are no getters. */
const COLLECTION_PROPERTIES = new Map([
  ['size', 'size'],
  ['length', 'length'],
  ['keySet', 'keys'],
  ['values', 'values'],
  ['entrySet', 'entries'],
]);

const NONE: MethodSymbol[] = [];
const tables = new WeakMap<ClassSymbol, LazyTable<MethodSymbol[]>>();
const declaredNames = new WeakMap<ClassSymbol, Set<string>>();
const inheritedNames = new WeakMap<ClassSymbol, Set<string>[]>();

/**
 * The declared and inherited functions or properties of one name, as Kotlin sees them. A Java field is given as a
 * property, and so is a Java getter.
 */
export function membersOf(symbol: ClassSymbol, name: string): MethodSymbol[] {
  let table = tables.get(symbol);
  if (!table)
    tables.set(
      symbol,
      (table = new LazyTable(symbol.file.table.dependencies, (each) => findMembers(symbol, each), [])),
    );
  return table.get(name);
}

/**
 * As `membersOf`, but cheap for a name that the class lacks, as most that are tried on an implicit receiver are. The
 * caller must have noted the name's `presenceDependency`.
 */
export function membersIfAny(symbol: ClassSymbol, name: string): MethodSymbol[] {
  const { all } = symbol.ancestry.get();
  let sets = inheritedNames.get(symbol);
  if (!sets) inheritedNames.set(symbol, (sets = [symbol, ...all].map(namesIn).filter(({ size }) => size > 0)));
  for (const names of sets) if (names.has(name)) return membersOf(symbol, name);
  return NONE;
}

/** Those under which `findMembers` may find what a class declares. */
function namesIn(symbol: ClassSymbol): Set<string> {
  let names = declaredNames.get(symbol);
  if (names) return names;
  const { fields, methods } = symbol.declaration;
  declaredNames.set(symbol, (names = new Set(fields.map(([name]) => propertyName(name)))));
  for (const method of methods) {
    const [name, flags, parameters] = method;
    if (flags & Trait.Bridge) continue;
    names.add(name);
    if (parameters.length > 0 || isPropertyName(name)) continue;
    const rest = name.replace(/^get/, '');
    const properties = [
      rest.replace(/^[A-Z]/, lowerCase),
      rest.replace(/^[A-Z]+(?![a-z])/, lowerCase),
      COLLECTION_PROPERTIES.get(name) ?? rest,
    ];
    for (const property of properties) names.add(propertyName(property));
  }
  return names;
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}

function gettersOf(name: string): string[] {
  if (/^\p{Lu}/u.test(name)) return [];
  const acronym = name.replace(/^[a-z]+/, (word) => word.toUpperCase());
  const ofCollection = [...COLLECTION_PROPERTIES].filter(([, property]) => property === name).map(([method]) => method);
  return [/^is[^a-z]/.test(name) ? name : `get${capitalized(name)}`, `get${acronym}`, ...ofCollection];
}

function findMembers(symbol: ClassSymbol, name: string): MethodSymbol[] {
  const methods = symbol.flags & Flag.Facade ? symbol.declaredMethods(name) : symbol.methods(name);
  const isReplaced =
    symbol.file.packageName === 'java.lang' && REPLACED.test(symbol.simpleName) && name !== CONSTRUCTOR;
  const visible = methods.filter(
    ({ flags, owner }) =>
      !(flags & Trait.Bridge) && (isReplaced ? flags & Flag.Static : !(owner.isObject && NOT_OF_ANY.test(name))),
  );
  if (
    visible.length > 0 ||
    (isReplaced && name !== name.toUpperCase()) ||
    !isPropertyName(name) ||
    symbol.flags & Flag.Facade
  )
    return visible;
  return javaProperties(symbol, name.slice(1));
}

/** A field that may be out of reach comes before the getter that serves then. */
function javaProperties(symbol: ClassSymbol, name: string): MethodSymbol[] {
  const found: MethodSymbol[] = [];
  const field = symbol.field(name);
  if (field && field.declaration[4] === undefined && !(field.flags & Flag.Private)) {
    const [, flags, type] = field.declaration;
    found.push(new MethodSymbol(field.owner, [propertyName(name), flags, [], type, '', undefined, name]));
  }
  for (const getter of gettersOf(name)) {
    const method = symbol.methods(getter).find(isJavaGetter);
    if (method) return [...found, method];
  }
  return found;
}

/** A Kotlin function counts only if it overrides one. */
function isJavaGetter({ arity, flags, declaration }: MethodSymbol): boolean {
  return (
    arity === 0 &&
    !(flags & (Flag.Static | Trait.Bridge)) &&
    (!particularsOf(declaration) || (flags & Trait.Override) !== 0)
  );
}

/** The setter that goes with a Java getter. */
export function setterFor(getter: MethodSymbol, symbol: ClassSymbol): MethodSymbol | undefined {
  const setters = symbol.methods(getter.name.replace(/^(get|is)/, 'set')).filter(({ arity }) => arity === 1);
  const isSame = ({ declaration }: MethodSymbol): boolean =>
    String(declaration[2][0]) === String(getter.declaration[3]);
  return setters.find(isSame) ?? setters[0];
}

export function companionOf(symbol: ClassSymbol): ClassSymbol | undefined {
  if (!(symbol.flags & Trait.HasCompanion)) return undefined;
  const companion = symbol.classes.find(({ flags }) => flags & Trait.Companion);
  return companion && symbol.declaredClass(companion.simpleName);
}
