import { JAVA_ENDINGS } from './java/endings';
import { KOTLIN_ENDINGS } from './kotlin/endings';

/* The file endings alone, for code that must not load a parser: the extension host and the reader of reports. */

export { RESOURCE_ENDINGS } from './resources/endings';

export const SOURCE_ENDINGS: readonly string[] = [...JAVA_ENDINGS, ...KOTLIN_ENDINGS];

/** Languages that a JVM workspace may hold, and that are not searched. */
export const OTHER_LANGUAGES: readonly { name: string; endings: readonly string[] }[] = [
  { name: 'Groovy', endings: ['.groovy'] },
  { name: 'Scala', endings: ['.scala'] },
  { name: 'Clojure', endings: ['.clj', '.cljc', '.cljs'] },
  { name: 'JavaScript', endings: ['.js', '.jsx', '.mjs', '.cjs'] },
  { name: 'TypeScript', endings: ['.ts', '.tsx'] },
  { name: 'Vue', endings: ['.vue'] },
  { name: 'Svelte', endings: ['.svelte'] },
];

export function hasSourceEnding(file: string): boolean {
  return SOURCE_ENDINGS.some((ending) => file.endsWith(ending));
}

/** The name of the language of a file that is code and is not searched. */
export function otherLanguageOf(file: string): string | undefined {
  return OTHER_LANGUAGES.find(({ endings }) => endings.some((ending) => file.endsWith(ending)))?.name;
}

export function withoutEnding(file: string): string {
  return file.replace(/\.[^./]*$/, '');
}
