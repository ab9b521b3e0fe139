const READ_CHARACTERS = 20_000;
const CONTEXT_CHARACTERS = 80;
const VERSION =
  /(?<![\w.])v?(\d+(?:\.\d+){1,3}(?:[.-]?(?:alpha|beta|rc|m|pr|final|release|ga)[.-]?\d*)?)(?![\w-]|\.\w)/gi;
const CLAUSE_END = /[,;!?\n]|\.\s|\b(?:but|however|whereas|while)\b/i;
/** What a clause says of the version that follows it. */
const WORKED_IN =
  /\b(?:work(?:s|ed)?|working(?! on| with)|fine|ok|okay|pass(?:es|ed)|correct(?:ly)?|good|as expected)\b/i;
const LEFT =
  /\b(?:(?:upgrad|updat|migrat|mov|switch|bump|regression)\w* (?:\S+ ){0,3}?from|(?:downgrad|revert|roll)\w* (?:\S+ ){0,2}?to) (?:[a-z-]+[ -]){0,2}$/i;
/** What a clause says of the version that came just before it. */
const WORKED =
  /^\W*(?:\w+ ){0,3}?(?:work(?:s|ed)|pass(?:es|ed)|(?:is|was) (?:still )?(?:working|fine|ok|okay|good|correct))\b/i;
/** Here the word is a noun, and the version is not one that was left. */
const OF_PROTOCOL = /\b(?:upgrade|update|move|switch) (?:request|response|header|message|event|statement)/i;
const IN_PATH = /[\\/]\S+[\\/]\S*$/;
const DENIED = /\b(?:not|never|nothing|no longer|stopped|stops|should|would|fail\w*|broke\w*)\b|n['’]?t work|n['’]t\b/i;
const PLAIN_WORDS = /^(?:in|on|with|under|using|of|from|to|until|the|version|release|tag|v|was|is|and|for|good|fine|)$/;

export interface NamedVersion {
  number: string;
  /** The word before it, if that may name a product: `Java 1.8`. */
  product?: string;
}

/** The versions that a report says were free of the bug, latest first. */
export function versionsThatWorked(report: string): NamedVersion[] {
  const text = report.slice(0, READ_CHARACTERS);
  const versions = [...text.matchAll(VERSION)].flatMap(({ 0: found, 1: number = '', index }) => {
    const end = index + found.length;
    const before = clausesOf(text.slice(Math.max(0, index - CONTEXT_CHARACTERS), index)).at(-1)!;
    const after = clausesOf(text.slice(end, end + CONTEXT_CHARACTERS))[0]!;
    const isPraised = WORKED_IN.test(before) || (WORKED.test(after) && !DENIED.test(after));
    const isLeft = LEFT.test(before) && !OF_PROTOCOL.test(before);
    if (IN_PATH.test(before) || (!isLeft && (!isPraised || DENIED.test(before)))) return [];
    const word = /(\w*)\W*(?:version\W*)?$/i.exec(before)![1]!.toLowerCase();
    return { number, ...(!PLAIN_WORDS.test(word) && { product: word }) };
  });
  return versions.sort((left, right) => right.number.localeCompare(left.number, 'en', { numeric: true }));
}

/** Another version ends a clause too. */
function clausesOf(text: string): string[] {
  return text.replace(VERSION, ',').split(CLAUSE_END);
}

/** The tag of the first version that has one. A product must be named by the tag, or by one of the project's `names`. */
export function tagFitting(versions: NamedVersion[], tags: string[], names: string[]): string | undefined {
  return versions.flatMap(({ number, product = '' }) =>
    tags.filter(
      (tag) => keyOf(tag) === keyOf(number) && [tag, ...names].some((name) => name.toLowerCase().includes(product)),
    ),
  )[0];
}

/** The same for `2.3`, `v2.3.0`, `shop-2.3.Final` and `SHOP_2_3`. */
function keyOf(version: string): string | undefined {
  const [, digits, suffix = ''] = /(?<![a-uw-z\d])(\d+(?:[._]\d+)+)(.*)/.exec(version.toLowerCase()) ?? [];
  return digits && digits.replaceAll('_', '.').replace(/(\.0)+$/, '') + suffix.replace(/[\W_]|final|release|ga/g, '');
}
