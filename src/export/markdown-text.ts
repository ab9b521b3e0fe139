/** Control characters other than spacing, and the marks that reverse the direction of text. */
const HIDDEN_CHARACTERS = /(?!\s)[\p{Cc}\p{Bidi_Control}]/gu;

/** This comes before any escaping: what removed such a character later would join its neighbours into live text. */
export function withoutHiddenCharacters(text: string): string {
  return text.replace(HIDDEN_CHARACTERS, '');
}

/** Text as a code span that no backtick or line break in it can end. */
export function codeSpan(text: string): string {
  const flat = withoutHiddenCharacters(text).replace(/\s+/g, ' ');
  const longestRun = (flat.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  return longestRun === 0 ? `${fence}${flat}${fence}` : `${fence} ${flat} ${fence}`;
}

/** Trackers turn these words into links, pictures or notifications even when their punctuation is escaped. */
const LIVE_WORDS = [
  // Mentions, e-mail addresses and web addresses.
  /@.|:\/\/|www\./i,
  // Issues, and GitLab's merge requests, labels, milestones, snippets and epics.
  /[#!%$&]\d|[~%]["\w]/,
  // GH-12, Jira keys and advisories.
  /[a-z]\d*-\d|GHSA-/i,
  // Commits.
  /(?<![a-z\d])[a-f\d]{7,64}(?![a-z\d])/i,
  // Emoji.
  /:[\w+-]+:/,
];

function inertWord(word: string): string {
  return LIVE_WORDS.some((live) => live.test(word)) ? codeSpan(word) : word.replace(/[\\`*_[\]<>#|~&$]/g, '\\$&');
}

/** Text on one line, in a form that a tracker shows as it is: no markup, links or mentions. */
export function plainText(text: string): string {
  return withoutHiddenCharacters(text)
    .trim()
    .split(/\s+/)
    .map(inertWord)
    .join(' ')
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');
}
