const READ_CHARACTERS = 20_000;
const VERSION =
  /(?<![\w.])v?(\d+(?:\.\d+){1,3}(?:[.-]?(?:alpha|beta|rc|m|pr|final|release|ga)[.-]?\d*)?)(?![\w-]|\.\w)/gi;
/** What a clause says of the version that follows, and of the one that came just before. */
const WORKED_IN = /\b(?:work(?:s|ed|ing)?|fine|ok|okay|pass(?:es|ed)|correct(?:ly)?|good|as expected)\b/i;
const WORKED = /^\W*(?:\w+ ){0,3}?(?:work(?:s|ed)|pass(?:es|ed)|(?:is|was) (?:fine|ok|okay|good|correct))\b/i;
const LEFT =
  /\b(?:upgrad|updat|migrat|mov|switch|bump|regression)\w* (?:\S+ ){0,3}?from\b|\b(?:downgrad|revert|roll)\w* (?:\S+ ){0,2}?to\b/i;
const DENIED = /\b(?:not|never|no longer|stopped|stops|fail\w*|broke\w*)\b|n['’]t\b/i;
const CLAUSE_END = /[,;!?\n]|\.\s|\b(?:but|however|whereas|while)\b/gi;
const PLAIN_WORDS = /^(?:in|on|with|under|using|of|from|to|until|the|version|release|tag|v|was|is|and|but|for|)$/;

export interface NamedVersion {
  number: string;
  /** The word before it, if that may name a product: `Java 1.8`. */
  product?: string;
}

/** The versions that a report says were free of the bug. */
export function versionsThatWorked(report: string): NamedVersion[] {
  const text = report.slice(0, READ_CHARACTERS);
  return [...text.matchAll(VERSION)].flatMap(({ 0: found, 1: number, index }) => {
    const before = text
      .slice(Math.max(0, index - 80), index)
      .split(CLAUSE_END)
      .at(-1)!
      .split(VERSION)
      .at(-1)!;
    const after = text
      .slice(index + found.length, index + found.length + 50)
      .split(CLAUSE_END)[0]!
      .split(VERSION)[0]!;
    const isGood =
      LEFT.test(before) ||
      (!DENIED.test(before) && (WORKED_IN.test(before) || (WORKED.test(after) && !DENIED.test(after))));
    const word = /(\w*)\W*(?:version\W*)?$/i.exec(before)![1]!.toLowerCase();
    return isGood ? { number: number!, ...(!PLAIN_WORDS.test(word) && { product: word }) } : [];
  });
}

/** `tags` are newest first, and so the latest good version wins. `names` are those that the project goes by. */
export function tagFitting(versions: NamedVersion[], tags: string[], names: string[]): string | undefined {
  return tags.find((tag) =>
    versions.some(
      ({ number, product }) =>
        keyOf(number) === keyOf(tag) &&
        (!product || [tag, ...names].some((name) => name.toLowerCase().includes(product))),
    ),
  );
}

/** The same for `2.3`, `v2.3.0`, `shop-2.3.Final` and `SHOP_2_3`. */
function keyOf(version: string): string | undefined {
  const [, digits, suffix] = /(?<![a-uw-z\d])(\d+(?:[._]\d+)+)(.*)/.exec(version.toLowerCase()) ?? [];
  return digits && digits.replaceAll('_', '.').replace(/(\.0)+$/, '') + suffix!.replace(/[\W_]|final|release|ga/g, '');
}
