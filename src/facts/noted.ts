/** The calls that frameworks read. Some names are so common that they count only with text, or a function, as an argument. */
export const NOTED_CALLS: ReadonlyMap<string, 'always' | 'with-text' | 'with-function'> = new Map([
  ['publishEvent', 'always'],
  ['route', 'always'],
  ['GET', 'always'],
  ['addServlet', 'always'],
  ['ModelAndView', 'with-text'],
  ['get', 'with-function'],
  ['send', 'with-text'],
  ['getProperty', 'with-text'],
]);

export const NOTED_PREFIXES: readonly string[] = [
  'R.string.',
  'R.plurals.',
  'R.array.',
  'R.layout.',
  'R.menu.',
  'R.xml.',
];

/** These speak to the compiler alone. They are left out of the details, and do not make a type worth detailing. */
export const SILENT_ANNOTATIONS: ReadonlySet<string> = new Set([
  'Override',
  'Deprecated',
  'SuppressWarnings',
  'Suppress',
  'SafeVarargs',
  'FunctionalInterface',
  'Serial',
  'Nullable',
]);

/** A field or property with one of these is a place, even without an initializer. */
export const PLACE_ANNOTATIONS: ReadonlySet<string> = new Set(['Value', 'Column', 'NotBlank']);
