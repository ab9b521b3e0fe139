const LONGEST_RUN = 12;

export function isPair(term: string): boolean {
  return /^[\u3040-\ud7ff]{2}$/.test(term);
}

/**
 * Chinese is searched by pairs of characters, most of which are no words. This widens a pair to the stretch of the text
 * in which every pair is shared. Any other word stays as it is.
 */
export function runAround(word: string, text: string, isShared: (pair: string) => boolean): string {
  let start = isPair(word) ? text.indexOf(word) : -1;
  if (start < 0) return word;
  let end = start + word.length;
  const joins = (at: number): boolean => at >= 0 && end - start < LONGEST_RUN && isShared(text.slice(at, at + 2));
  while (joins(start - 1)) start--;
  while (joins(end - 1)) end++;
  return text.slice(start, end);
}
