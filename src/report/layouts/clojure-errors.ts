import type { Line } from '../cleaning/line';

const START = /#error \{\s{0,8}$|^\s{0,8}\{?:via\s{0,8}$/;
const DATA_LINE = /^\s{0,40}[:[{]|^\s{2,40}["\w]|^\s{0,40}$/;
const FRAME = '\\[([\\w$.]{1,300})\\s{1,40}([\\w$<>-]{1,200})\\s{1,40}(?:"([^"]{1,200})"|nil)\\s{1,40}(-?\\d{1,7})\\]';
const ENTRY = new RegExp(
  `:type (?<type>[\\w$.]{1,300})(?:,?\\s{1,40}:message\\s{1,40}"(?<message>(?:[^"\\\\]|\\\\.){0,2000})")?|(?<trace>:trace\\s)|${FRAME}`,
  'g',
);

/**
 * Prints the data that Clojure makes of an exception as the JVM would. `:via` lists the exceptions from the outside in,
 * each with its top frame, and `:trace` is the stack of the last.
 */
export function withClojureErrorsPrinted(lines: Line[]): Line[] {
  const laidOut: Line[] = [];
  for (let index = 0; index < lines.length;) {
    const first = lines[index++] as Line;
    if (!START.test(first.text)) {
      laidOut.push(first);
      continue;
    }
    const start = index;
    while (index < lines.length && DATA_LINE.test(lines[index]?.text ?? '')) index++;
    const data = lines.slice(start, index);
    const printed = printError(data.map(({ text }) => text).join('\n')).map((text) => ({ text, fence: first.fence }));
    const kept =
      printed.length > 0 ? [{ ...first, text: first.text.replace(START, '') }, ...printed] : [first, ...data];
    for (const line of kept) laidOut.push(line);
  }
  return laidOut;
}

function printError(data: string): string[] {
  const printed: string[] = [];
  for (const { groups: { type, message, trace } = {}, 4: owner, 5: method, 6: file, 7: line } of data.matchAll(ENTRY)) {
    const link = printed.length > 0 ? 'Caused by: ' : '';
    if (type) printed.push(`${link}${type}${message ? `: ${message.replace(/\\(["\\])/g, '$1')}` : ''}`);
    else if (!trace) printed.push(`\tat ${owner}.${method}(${file ?? ''}:${line})`);
    else if (printed.at(-1)?.startsWith('\tat ')) printed.pop();
  }
  return printed;
}
