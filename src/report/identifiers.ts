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

export function isPlatformClass(className: string): boolean {
  return /^(?:javax?|jdk|sun|com\.sun|kotlin|scala|groovy|android|dalvik)\./.test(className);
}

/** Proxies and lambda classes have no source, though their names start like those of classes that do. */
export function isGeneratedClass(className: string): boolean {
  return /\$\$|\$(?:ByteBuddy|HibernateProxy|MockitoMock|auxiliary|Proxy\d|AjcClosure)/.test(className);
}
