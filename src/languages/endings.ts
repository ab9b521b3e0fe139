import { JAVA_ENDINGS } from './java/endings';
import { KOTLIN_ENDINGS } from './kotlin/endings';

/* The file endings alone, for code that must not load a parser: the extension host and the reader of reports. */

export { RESOURCE_ENDINGS } from './resources/endings';

export const SOURCE_ENDINGS: readonly string[] = [...JAVA_ENDINGS, ...KOTLIN_ENDINGS];

/** Languages that a JVM workspace may hold, and that are not searched. */
export const OTHER_LANGUAGES: readonly { name: string; endings: readonly string[]; isOnJvm: boolean }[] = [
  { name: 'Groovy', endings: ['.groovy'], isOnJvm: true },
  { name: 'Scala', endings: ['.scala'], isOnJvm: true },
  { name: 'Clojure', endings: ['.clj', '.cljc', '.cljs'], isOnJvm: true },
  { name: 'JavaScript', endings: ['.js', '.jsx', '.mjs', '.cjs'], isOnJvm: false },
  { name: 'TypeScript', endings: ['.ts', '.tsx'], isOnJvm: false },
  { name: 'Vue', endings: ['.vue'], isOnJvm: false },
  { name: 'Svelte', endings: ['.svelte'], isOnJvm: false },
];

/** Build scripts, aspects and pages have frames too, but nearly every workspace holds some, so they go unmentioned. */
export const SCRIPT_AND_PAGE_ENDINGS: readonly string[] = ['.gradle', '.aj', '.jsp'];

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
