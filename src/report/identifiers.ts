/**
 * The characters of a Java identifier, for use inside a character class. Ranges stand in for Unicode properties,
 * which are several times slower to match.
 */
export const IDENTIFIER = '\\w$\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\u3040-\\ud7ff';

export function isCapitalized(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** `com.shop.Cart.Line` has the package `com.shop` and the type `Cart.Line`. Without a capital, the last name is the type. */
export function splitClassName(className: string): { packageName: string; typeName: string } {
  const segments = className.split('.');
  const firstType = segments.findIndex(isCapitalized);
  return { packageName: segments.slice(0, firstType).join('.'), typeName: segments.slice(firstType).join('.') };
}

/** `java.util.List<Line>, int...` gives `List` and `int[]`. */
export function parameterTypesOf(list: string): string[] {
  let erased = list;
  for (let depth = 0; depth < 4; depth++) erased = erased.replace(/<[^<>]*>/g, '');
  return erased
    .replaceAll('...', '[]')
    .split(',')
    .map((type) => type.trim().split(/[.$]/).at(-1) ?? '')
    .filter(Boolean);
}

const PRIMITIVES: Record<string, string> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
};

/** The JVM's own spelling: `Ljava/util/List;[I` gives `List` and `int[]`. */
export function parameterTypesOfDescriptor(descriptor: string): string[] {
  return [...descriptor.matchAll(/(\[*)(?:L([^;]*);|(\w))/g)].map(
    ([, dimensions = '', path, code = '']) =>
      (path?.split(/[/$]/).at(-1) ?? PRIMITIVES[code] ?? code) + '[]'.repeat(dimensions.length),
  );
}

export function isPlatformClass(className: string): boolean {
  return /^(?:javax?|jdk|sun|com\.sun|kotlin|scala|groovy|clojure|android|dalvik)\./.test(className);
}

/**
 * Proxies and lambda classes have no source, though their names start like those of classes that do. Kotlin's
 * `$$inlined` classes do hold the code of the function that they are named after.
 */
export function isGeneratedClass(className: string): boolean {
  return /\$\$(?!inlined)|\$(?:ByteBuddy|HibernateProxy|MockitoMock|auxiliary|Proxy\d|AjcClosure)/.test(className);
}
