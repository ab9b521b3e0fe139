/** A word or one hump of a camel-case name, a run of capitals, a run of blanks, or any other single character. */
const PIECE = / ?[A-Z]?[a-z]+| ?[A-Z]+(?![a-z])| +|[^]/gu;

/**
 * An estimate that errs high for any model, since no server offers its tokenizer through a common interface.
 * Small vocabularies spend a token on each digit and sign, and up to one on each byte of other scripts.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(PIECE)) tokens += tokensOfPiece(piece);
  return tokens;
}

function tokensOfPiece(piece: string): number {
  const letters = piece.trimStart();
  if (!letters) return piece.startsWith(' ') ? Math.ceil(piece.length / 8) : Buffer.byteLength(piece);
  if (letters.charCodeAt(0) > 0x7f) return Buffer.byteLength(letters);
  const looksLikeWord = letters.length <= 16 && /[a-z]$/.test(letters) && !/[^aeiouy]{5}/i.test(letters);
  return Math.ceil(letters.length / (looksLikeWord ? 5 : 1.5));
}
