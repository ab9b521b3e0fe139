import { OTHER_LANGUAGES, SCRIPT_AND_PAGE_ENDINGS, SOURCE_ENDINGS } from '../languages/endings';

const otherEndings = (isOnJvm: boolean): string[] =>
  OTHER_LANGUAGES.filter((language) => language.isOnJvm === isOnJvm).flatMap(({ endings }) => endings);
const withoutDots = (endings: readonly string[]): string[] => endings.map((ending) => ending.slice(1));
const anyOf = (endings: readonly string[]): string =>
  `(?:${withoutDots(endings.toSorted((a, b) => b.length - a.length)).join('|')})`;

const onJvm = [...SOURCE_ENDINGS, ...otherEndings(true), ...SCRIPT_AND_PAGE_ENDINGS];
const all = [...onJvm, ...otherEndings(false)];

/** Of every language that a report may point into, searched or not, without their dots. */
export const ENDINGS = withoutDots(all);

/** Patterns for those endings: all of them, those that a JVM's frame can have, and those of the front end. */
export const SOURCE_ENDING = anyOf(all);
export const JVM_ENDING = anyOf(onJvm);
export const SCRIPT_ENDING = anyOf(otherEndings(false));
