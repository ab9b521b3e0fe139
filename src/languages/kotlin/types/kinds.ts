import type { FileScope } from '../../jvm/symbols/file-scope';
import { memberType, sitesOf, supertypeOf, upperBounds } from '../../jvm/types/hierarchy';
import { classType, isRaw, NULL, UNKNOWN, VOID, type ClassType, type Type } from '../../jvm/types/type';
import { Trait } from '../declarations';
import type { KotlinFile } from '../symbols/kotlin-file';
import { FUNCTIONS_PACKAGE } from '../symbols/library';

/*
 * Kotlin's types are the JVM's, always boxed, and without nullability. `Nothing` is the type of `null`, and an unboxed
 * `int` is an integer literal, which may also be a `Long`.
 */

export function asKotlin(type: Type, file: KotlinFile): Type {
  if (type.kind !== 'primitive' || type === NULL) return type;
  return type === VOID ? file.library.unitType : file.table.languageType(type.box);
}

/** The class types whose members a value has. An array has those of `Any`. */
export function classesOf(type: Type, file: FileScope): ClassType[] {
  if (type.kind === 'class' && type.symbol.typeParameters.length === 0) return [type];
  if (type.kind === 'array') return [file.table.languageType('Object')];
  return sitesOf(type).map((site) =>
    isRaw(site)
      ? classType(
          site.symbol,
          site.symbol.typeParameters.map(() => UNKNOWN),
        )
      : site,
  );
}

export function isFunctionClass({ symbol }: ClassType): boolean {
  return symbol.file.packageName === FUNCTIONS_PACKAGE;
}

/** A function type with its receiver as its first parameter. Any other type is as it was. */
export function withoutReceiver(type: ClassType): ClassType {
  return type.symbol.flags & Trait.Extension ? classType(type.symbol.ancestry.get().parents[1]!, type.arguments) : type;
}

/** What a lambda takes and gives. */
export interface Shape {
  receiver: Type | undefined;
  parameters: Type[];
  returns: Type;
}

/** Of a function type, or of an interface that a lambda can implement. */
export function shapeOf(target: Type): Shape | undefined {
  for (const bound of upperBounds(target)) {
    if (bound.kind !== 'class') continue;
    const typeArguments = bound.symbol.typeParameters.map((_, index) => {
      const argument = bound.arguments[index] ?? UNKNOWN;
      return argument.kind === 'wildcard' ? (argument.lower ?? argument.upper ?? UNKNOWN) : argument;
    });
    if (isFunctionClass(bound)) return shapeFrom(typeArguments, bound.symbol.flags);
    const method = bound.symbol.functionalMethod.get();
    // Collections and the like may have one abstract method, yet no lambda is meant for them.
    if (!method || /^(Iterable|Sequence|Comparable|AutoCloseable|Closeable|Flow)$/.test(bound.symbol.simpleName))
      continue;
    const site = classType(bound.symbol, typeArguments);
    return shapeFrom(
      [...method.parameters, method.returns].map((type) => memberType(type, method.owner, site)),
      method.flags,
    );
  }
  return undefined;
}

function shapeFrom(types: Type[], flags: number): Shape {
  const hasReceiver = (flags & Trait.Extension) !== 0;
  return {
    receiver: hasReceiver ? types[0] : undefined,
    parameters: types.slice(Number(hasReceiver), -1),
    returns: types.at(-1) ?? UNKNOWN,
  };
}

/** The type of a value that is also known to be a `tested`. A test may leave out type arguments that follow from the first. */
export function narrowed(declared: Type, tested: Type): Type {
  if (tested.kind !== 'class' || declared.kind === 'unknown')
    return tested.kind === 'unknown' || tested === NULL ? declared : tested;
  const { symbol } = tested;
  if (supertypeOf(declared, symbol))
    return tested.arguments.some(({ kind }) => kind !== 'wildcard') ? tested : declared;
  if (declared.kind !== 'class' || !symbol.inheritsFrom(declared.symbol))
    return { kind: 'intersection', parts: [tested, declared] };
  const inherited = supertypeOf(symbol.thisType, declared.symbol)?.arguments ?? [];
  const typeArguments = symbol.typeParameters.map((parameter, index) => {
    const written = tested.arguments[index];
    return written && written.kind !== 'wildcard'
      ? written
      : (declared.arguments[inherited.indexOf(parameter)] ?? written ?? UNKNOWN);
  });
  return classType(symbol, typeArguments);
}
