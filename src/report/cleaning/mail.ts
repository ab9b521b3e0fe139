import { mentionsFrame } from '../traces/frames';

/** Before a parenthesis, the mark is the end of an `<init>` that was wrapped. */
const QUOTE = /^(?: {0,3}>(?!\()){1,20} ?/;
const HEADER =
  /^\*{0,2}(?:From|To|Cc|Bcc|Sent|Date|Subject|Reply-To|Importance|Message-ID|In-Reply-To|References|Received|Return-Path|MIME-Version|Content-[\w-]{1,30}|X-[\w-]{1,40}|Von|An|Gesendet|Betreff|De|Objet|Envoyé) ?:/i;
const SUBJECT = /^\*{0,2}(?:Subject|Betreff|Objet) ?:\*{0,2} {0,9}(?:(?:re|fwd?|aw|wg|tr|sv) ?: {0,9}){0,20}/i;
const FORMALITY =
  /^(?:(?:On|Am|Le) .{4,200}(?:wrote|schrieb.{0,80}|a écrit) ?:|-{2,20} ?(?:Original|Forwarded) message ?-{2,20}|Begin forwarded message:|Sent from my .{1,40}|--[\w=.-]{16,80})$/i;
const SURE_HEADER =
  /^\*{0,2}(?:(?:From|To):.{1,100}@|Sent:|Message-ID:|Return-Path:|MIME-Version:|Content-Transfer-Encoding:)/i;
const MAX_HEADERS_BEFORE_A_SURE_ONE = 12;
const MAX_SIGNATURE_LINES = 10;

/** Takes away quoting, headers and signatures. The first subject becomes a line of its own, to serve as the title. */
export function withoutMailWrapping(lines: string[]): string[] {
  const unquoted = lines.map((line) => line.replace(QUOTE, ''));
  const kept: string[] = [];
  let hasSubject = false;
  let isInHeaders = false;
  for (let index = 0; index < lines.length; index++) {
    const line = unquoted[index] ?? '';
    const isFolded: boolean = isInHeaders && /^[ \t]+\S/.test(line) && !mentionsFrame(line);
    isInHeaders = isFolded || (HEADER.test(line) && (isInHeaders || startsHeaders(unquoted, index)));
    if (isInHeaders) {
      if (!hasSubject && SUBJECT.test(line)) kept.push(line.replace(SUBJECT, ''), '');
      hasSubject ||= SUBJECT.test(line);
    } else if (/^-- +$/.test(line) || (line === '--' && hasSubject)) {
      index += signatureLength(lines.slice(index, index + MAX_SIGNATURE_LINES + 2));
    } else if (!FORMALITY.test(line.trim())) {
      kept.push(line);
    }
  }
  return kept;
}

/** A report may be about HTTP headers, or say `From: 10` and `To: 20`. */
function startsHeaders(lines: string[], index: number): boolean {
  const block = lines.slice(index, index + MAX_HEADERS_BEFORE_A_SURE_ONE);
  const end = block.findIndex((line) => line.trim() === '');
  return block.slice(0, end < 0 ? undefined : end).some((line) => SUBJECT.test(line) || SURE_HEADER.test(line));
}

/** A signature runs to the end of its message. What is long or holds a frame is no signature. */
function signatureLength([dashes = '', ...following]: string[]): number {
  const depthOf = (line: string): number => (QUOTE.exec(line)?.[0] ?? '').split('>').length;
  const end = following.findIndex((line) => depthOf(line) !== depthOf(dashes) || HEADER.test(line));
  const signature = end < 0 ? following : following.slice(0, end);
  return signature.length > MAX_SIGNATURE_LINES || signature.some(mentionsFrame) ? 0 : signature.length;
}
