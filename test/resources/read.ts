import { RESOURCE_LANGUAGES } from '../../src/languages/resources/resources';

/** A file's places with their lines, each followed by its entries. Nothing for a file that is of no interest. */
export function read(file: string, text: string) {
  const facts = RESOURCE_LANGUAGES.find(({ owns }) => owns(file))?.read(text, file);
  const entriesIn = (place?: string) =>
    facts.entries
      .filter((entry) => entry.place === place)
      .map(({ line, kind, key, text }) => `${line} ${kind} ${key}${text && ` = ${text}`}`.replace(/\s+/g, ' '));
  return (
    facts && [
      ...entriesIn(),
      ...facts.outline.methods.flatMap(({ key, kind, startLine, endLine }) => [
        `${kind} ${key} ${startLine}-${endLine}`,
        ...entriesIn(key).map((entry) => `  ${entry}`),
      ]),
    ]
  );
}
