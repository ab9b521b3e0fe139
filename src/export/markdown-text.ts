/** Text as a code span that no backtick or line break in it can end. */
export function codeSpan(text: string): string {
  const flat = text.replace(/\s+/g, ' ');
  const longestRun = (flat.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  return longestRun === 0 ? `${fence}${flat}${fence}` : `${fence} ${flat} ${fence}`;
}

/** Trackers turn these words into links or notifications even when their punctuation is escaped. */
const LIVE_WORD = /@\w|:\/\/|www\.|#\d/i;

/** Text on one line, in a form that a tracker shows as it is: no markup, links or mentions. */
export function plainText(text: string): string {
  return text
    .trim()
    .split(/\s+/)
    .map((word) => (LIVE_WORD.test(word) ? codeSpan(word) : word.replace(/[\\`*_[\]<>#|~&$]/g, '\\$&')))
    .join(' ')
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');
}
