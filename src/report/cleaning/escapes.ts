import { JVM_ENDING } from '../source-files';
import { mentionsFrame } from '../traces/frames';

const ESCAPED_FRAME_START = /\\(?:[nt]|u000[9aA])(?:\\{1,8}t|[ \t]){0,20}at /;
/** A line of a trace as a string in source code. */
const STRING_OF_A_TRACE =
  /^[\s+]{0,20}"((?:\\t){0,4}(?:at \w|\.\.\. \d|Exception in|Caused by|Suppressed|[\w.]{1,200}Exception).{1,2000})\\n"[ +,;]{0,4}$/;
const BACKSLASH_ESCAPE = /\\{1,8}(u[\da-fA-F]{4}|[nrt"'/])/g;
const ESCAPED_CHARACTERS: Record<string, string> = { n: '\n', r: '', t: '\t' };
const URL_ENCODED_FRAME = new RegExp(`\\.${JVM_ENDING}(?:%(?:25)?3[aA]\\d|:\\d{1,6}%29)|%0[aA](?:%09|%20|\\+){1,8}at`);
const BASE64_BLOCK = /^(?:[A-Za-z\d+/]{60,76}\n){2,20000}[A-Za-z\d+/]{0,76}={0,2}$/gm;

/** Undoes the two encodings that mail puts on a whole message. */
export function decodeMailBody(text: string): string {
  const isDeclaredBase64 = /^Content-Transfer-Encoding: base64/im.test(text);
  const decoded = text.replace(BASE64_BLOCK, (block) => {
    const content = Buffer.from(block, 'base64').toString();
    return (isDeclaredBase64 && !content.includes('\ufffd')) || mentionsFrame(content) ? `${content}\n` : '';
  });
  if (!isQuotedPrintable(decoded)) return decoded;
  return decoded.replaceAll('=\n', '').replace(/(?:=[\dA-F]{2}){1,300}/g, (run) => decodeHex(run.replaceAll('=', '')));
}

function isQuotedPrintable(text: string): boolean {
  if (/^Content-Transfer-Encoding: quoted-printable|^=09at |=0A=09at /im.test(text)) return true;
  // Source code ends lines with an equals sign too, but after a space and not always at the same column.
  return /^.{69,74}[^\s=]=\n\S/m.test(text) && (!/^.{78}/m.test(text) || /=(?:3D|20$)/m.test(text));
}

/** Undoes the escapes that put a trace on one line: backslashes, syslog's octal codes, URL encoding, CSV quoting. */
export function unescapeLines(text: string): string {
  const lines = text.trimEnd().split('\n');
  if (lines.length === 1 && /\\n(?:\\r)?\\n/.test(text)) return unescapeBackslashes(text.replace(/^"(.*)"$/, '$1'));
  if (lines.length === 1 && /%20\w{1,30}%20/.test(text) && !text.includes(' ')) return decodeUrl(text);
  return lines.map(unescapeLine).join('\n');
}

function unescapeLine(line: string): string {
  const quoted = STRING_OF_A_TRACE.exec(line)?.[1];
  if (quoted) return unescapeBackslashes(quoted);
  if (ESCAPED_FRAME_START.test(line)) return unescapeBackslashes(line);
  if (URL_ENCODED_FRAME.test(line)) return decodeUrl(line);
  if (/#01[12](?:#011| ){0,20}at /.test(line)) {
    return line.replace(/#(01[125])/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
  }
  // A CSV cell doubles its quotation marks.
  if (/(?:Exception|Error)\b/.test(line) && /""[^",]{1,300}""/.test(line)) return line.replaceAll('""', '"');
  return line;
}

/** Any number of backslashes counts as one, which undoes text that was escaped twice. */
function unescapeBackslashes(line: string): string {
  return line.replace(BACKSLASH_ESCAPE, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPED_CHARACTERS[escape] ?? escape),
  );
}

function decodeUrl(line: string): string {
  const spaced = line.includes('%20') ? line : line.replaceAll('+', ' ');
  return spaced.replace(/(?:%[\da-fA-F]{2}){1,300}/g, (run) => decodeHex(run.replaceAll('%', '')));
}

function decodeHex(digits: string): string {
  const bytes = Buffer.from(digits, 'hex');
  const text = bytes.toString();
  return text.includes('\ufffd') ? bytes.toString('latin1') : text;
}
