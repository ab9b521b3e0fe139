import { moduleOf, nearest, once, Table } from '../program/collections';
import type { Entry, Program } from '../program/program';

/** The innermost `${key}` or `${key:default}`. A default may hold a path's variables. */
const PLACEHOLDER = /\$\{([^${}:]+)(?::((?:[^${}]|\{[^${}]*\})*))?\}/;
/** Settings may refer to each other in a circle. */
const MAX_REPLACEMENTS = 20;

/** One spelling for all that Spring binds alike. An environment variable does not tell dots from dashes, so both go. */
export function canonicalKey(name: string): string {
  return name.toLowerCase().replace(/\[\d*\]|_\d+(?=_|$)|[^\p{L}\d]/gu, '');
}

/** Those that hold in every profile come first. */
export const definitionsOf = once((program: Program): Table<Entry> => {
  return Table.of(program.entries('setting', 'profile-setting'), ({ key }) => [canonicalKey(key)]);
});

const modulesWithSettings = once((program: Program): ReadonlySet<string> => {
  const settings = program.entries('setting', 'profile-setting');
  return new Set(settings.filter(({ key }) => /^(server|spring)\./.test(key)).map(({ place }) => moduleOf(place.file)));
});

/** The values, in any profile, of the application that a file is part of. A module without settings may be part of any. */
export function applicationValues(program: Program, file: string, ...keys: string[]): string[] {
  const module = moduleOf(file);
  return keys
    .flatMap((key) => definitionsOf(program).get(canonicalKey(key)))
    .filter(({ place }) => moduleOf(place.file) === module || !modulesWithSettings(program).has(module))
    .map(({ text, place }) => withValues(program, place.file, text, () => ''));
}

/** Replaces placeholders as Spring would for a file. `gap` stands in for one that has neither value nor default. */
export function withValues(program: Program, file: string, text: string, gap: (key: string) => string): string {
  for (let count = 0; count < MAX_REPLACEMENTS && PLACEHOLDER.test(text); count++) {
    text = text.replace(PLACEHOLDER, (_, key: string, fallback: string | undefined) => {
      const [definition] = nearest(definitionsOf(program).get(canonicalKey(key)), file, ({ place }) => place.file);
      return definition?.text.trim() ?? fallback ?? gap(key);
    });
  }
  return text;
}

export function placeholdersIn(text: string): string[] {
  return Array.from(text.matchAll(/\$\{([\w.\-[\]]+)(?=[:}])/g), ([, key]) => key!);
}
