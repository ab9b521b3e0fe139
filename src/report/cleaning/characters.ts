/* eslint-disable no-control-regex -- Terminal codes are control characters. */

/** Colours and cursor moves, also where the escape character was lost or spelled out, and terminal hyperlinks. */
const TERMINAL_CODE =
  /(?:\x1b|\u241b|\ufffd|\^\[|\\u001[bB]|\\x1[bB]|\\033|\\e|#033|ESC)\[[\d;?]{0,30}[A-Za-z]|\[(?:\d{1,3};){0,6}\d{1,3}m(?![\]s])|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)/g;
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;

/** One spelling for line ends, spaces, quotation marks and full-width forms, and nothing that cannot be seen. */
export function plainCharacters(text: string): string {
  return text
    .replace(/(?:_x000D_|\^M|[↵⏎])(?=\r?\n)/g, '')
    .replace(/\r{1,2}\n|[\r\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(TERMINAL_CODE, '')
    .replace(INVISIBLE, '')
    .replace(/\u00c2?\u00a0|[\u2000-\u200a\u202f\u205f\u3000]/g, ' ')
    .replace(/\n(?:[ \t]{0,200}\n){2,500}/g, '\n\n')
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(/[\u2018\u2019]/g, "'")
    .replaceAll('\u2026', '...')
    .replace(/[A-Za-z][\u0300-\u036f]{1,4}/g, (accented) => accented.normalize());
}
