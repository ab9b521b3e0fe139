/** Where each decoded escape ends, and how much further on the text after it is in the original. */
export interface Escapes {
  ends: number[];
  shifts: number[];
}

const ESCAPE = /\\(?:\\|u+([\da-fA-F]{4}))/g;
/** Names and syntax are made of these. The others can stand only in a literal or a comment, and may break a line. */
const MEANINGFUL = /[\p{L}\p{M}\p{N}\p{Sc}\p{Pc} -~]/u;

/** Java decodes Unicode escapes before it reads anything else, so one may spell a part of a name or a quotation mark. */
export function withoutUnicodeEscapes(original: string): [string, Escapes] {
  const escapes: Escapes = { ends: [], shifts: [] };
  if (!original.includes('\\u')) return [original, escapes];
  let shift = 0;
  const text = original.replace(ESCAPE, (escape, digits: string | undefined, offset: number) => {
    const character = digits && String.fromCharCode(parseInt(digits, 16));
    if (!character || !MEANINGFUL.test(character)) return escape;
    escapes.ends.push(offset - shift + 1);
    escapes.shifts.push((shift += escape.length - 1));
    return character;
  });
  return [text, escapes];
}
