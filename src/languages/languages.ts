import { java } from './java/java';
import { kotlin } from './kotlin/kotlin';
import type { Language, SourceLanguage } from './language';
import { RESOURCE_LANGUAGES } from './resources/resources';

export const SOURCE_LANGUAGES: readonly SourceLanguage[] = [java, kotlin];

export function sourceLanguageOf(file: string): SourceLanguage | undefined {
  return SOURCE_LANGUAGES.find(
    ({ endings, leavesOut }) => endings.some((ending) => file.endsWith(ending)) && !leavesOut?.test(file),
  );
}

/** Nothing for a file that is not indexed. */
export function languageOf(file: string): Language | undefined {
  return sourceLanguageOf(file) ?? RESOURCE_LANGUAGES.find((language) => language.owns(file));
}

export function isSourceLanguage(language: Language | undefined): language is SourceLanguage {
  return language !== undefined && 'resolver' in language;
}
