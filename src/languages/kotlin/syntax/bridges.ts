import { Flag, type FieldDeclaration, type MethodDeclaration } from '../../jvm/declarations';
import { capitalized, particularsOf, Trait } from '../declarations';
import type { Modifiers } from '../text/modifiers';
import { annotationOf } from './flags';
import type { PropertyTraits } from './properties';
import type { OpenClass } from './reading';
import { isUnknown } from './values';

/* Declares what the compiler generates for Java's sake. */

/** For `@JvmName`, `@JvmOverloads` and `@JvmStatic`. */
export function addFunctionBridges(
  method: MethodDeclaration,
  modifiers: Modifiers,
  jvmName: string | undefined,
  owner: OpenClass,
): void {
  if (modifiers.annotations.length === 0) return;
  const [name, flags, parameters, returns, key, typeParameters] = method;
  const lists = [parameters];
  if (annotationOf(modifiers, 'JvmOverloads')) {
    const names = [...(flags & Trait.Extension ? [''] : []), ...(particularsOf(method)?.names ?? [])];
    const optional = names.flatMap((each, index) => (each.endsWith('?') ? [index] : []));
    for (const first of optional)
      lists.push(parameters.filter((_, index) => index < first || !optional.includes(index)));
  }
  const bridges = lists.map((list): MethodDeclaration => [
    jvmName ?? name,
    flags | Trait.Bridge,
    list,
    returns,
    key,
    typeParameters,
  ]);
  owner.declaration.methods.push(...bridges.slice(jvmName ? 0 : 1));
  // Java cannot call it by its name in Kotlin, which may be another member's name in Java.
  if (jvmName) method[1] &= ~Flag.Public;
  addStaticBridges(bridges, modifiers, owner);
}

/** The field, and the accessors unless the field is open to Java. */
export function addPropertyBridges(
  name: string,
  [, flags, receiver, type, key, typeParameters, field]: MethodDeclaration,
  { modifiers, jvmNames: [getterName, setterName], isMutable, value }: PropertyTraits,
  owner: OpenClass,
): void {
  const isBare = modifiers.words.includes('const') || annotationOf(modifiers, 'JvmField') !== undefined;
  const isOpen = isBare || modifiers.words.includes('lateinit');
  if (field) {
    const declaration: FieldDeclaration = [name, isOpen ? flags : Flag.Private, type];
    // A `val` outside any instance is as good as a constant.
    const isFixed = !isMutable && owner.declaration.flags & (Flag.Facade | Trait.Object);
    if (isFixed && value !== undefined && !isUnknown(value)) declaration[3] = value;
    owner.declaration.fields.push(declaration);
    if (isOpen && owner.declaration.flags & Trait.Companion) {
      owner.outer?.declaration.fields.push([name, flags | Flag.Static, type, declaration[3], owner.typeName]);
    }
  }
  if (isBare || flags & Flag.Private) return;
  const isQuestion = /^is[^a-z]/.test(name);
  const bridged = flags | Trait.Bridge;
  const getter = getterName ?? (isQuestion ? name : `get${capitalized(name)}`);
  const setter = setterName ?? `set${isQuestion ? name.slice(2) : capitalized(name)}`;
  const accessors: MethodDeclaration[] = [
    [getter, bridged, receiver, type, flags & Trait.Getter ? key : '', typeParameters, name],
    [setter, bridged, [...receiver, type], 'void', flags & Trait.Setter ? key : '', typeParameters, name],
  ];
  if (!isMutable) accessors.pop();
  owner.declaration.methods.push(...accessors);
  addStaticBridges(accessors, modifiers, owner);
}

function addStaticBridges(bridges: MethodDeclaration[], modifiers: Modifiers, { declaration, outer }: OpenClass): void {
  if (!(declaration.flags & Trait.Companion) || !annotationOf(modifiers, 'JvmStatic')) return;
  for (const [name, flags, ...rest] of bridges) outer?.declaration.methods.push([name, flags | Flag.Static, ...rest]);
}

/** `Registry.INSTANCE` or `Cart.Companion`. */
export function addInstanceField({ declaration, outer }: OpenClass): void {
  const { simpleName, flags } = declaration;
  const [holder, name] = flags & Trait.Companion ? [outer?.declaration, simpleName] : [declaration, 'INSTANCE'];
  holder?.fields.push([name, Flag.Public | Flag.Static | Trait.Bridge, simpleName, undefined, '']);
}
