/** A hash or Base64, a word or one hump of a camel-case name, a run of capitals or of blanks, or one other character. */
const PIECE = /(?=[A-Za-z]{0,12}\d)[A-Za-z\d]{24,}| ?[A-Z]?[a-z]+| ?[A-Z]+(?![a-z])| +|[^]/gu;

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
  if (/^ +$/.test(piece)) return Math.ceil(piece.length / 8);
  if (/[^ A-Za-z]/.test(piece)) return Buffer.byteLength(piece);
  const letters = piece.trimStart();
  const looksLikeWord = letters.length <= 16 && /[a-z]$/.test(letters) && !/[^aeiouy]{5}/i.test(letters);
  // Vocabularies hold most words with the blank before them, and fewer as parts of names.
  const lettersInToken = letters === piece ? 4 : 5;
  return Math.ceil(letters.length / (looksLikeWord ? lettersInToken : 1.5));
}
