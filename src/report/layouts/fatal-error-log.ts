import type { Line } from '../cleaning/line';

const START =
  /^(?:A fatal error has been detected by the Java Runtime|There is insufficient memory for the Java Runtime|-{5,20} {1,2}T H R E A D|(?:Native|Java) frames: \(J=)/;
const LISTING = /^(?:Native|Java) frames: /;
const JAVA_FRAME = /^[jJ] {1,3}\S/;
const EXCEPTION = /fatal error: Saw ([\w$.]{1,200}?)(?:: .{0,500})?, aborting/;
const SENTENCE = /^[A-Z](?:[\w']{0,20},? )(?:[a-z']{1,20},? ){3}|[\u3040-\ud7ff]{4}/;

/**
 * Of the JVM's fatal error log (`hs_err_pid…`) only the failing thread's frames are kept, and the exception if there is
 * one. Its hundreds of other lines name whatever was loaded or compiled last.
 */
export function withoutFatalErrorLog(lines: Line[]): Line[] {
  const texts = lines.map(({ text }) => text.replace(/^\s{0,8}#/, '').trim());
  const start = texts.findIndex((text) => START.test(text));
  if (start < 0) return lines;
  const end = texts.lastIndexOf('END.');
  const { fence } = lines[start] as Line;
  let exception: Line[] = [];
  let frames: Line[] = [];
  let isNewListing = false;
  const after: Line[] = [];
  lines.slice(start).forEach((line, offset) => {
    const text = texts[start + offset] ?? '';
    // A log that was cut short ends where its fence does, or where the reporter goes on writing.
    const isWritten = line.fence !== fence || (frames.length > 0 && !line.isHeading && SENTENCE.test(text));
    const type = EXCEPTION.exec(text)?.[1];
    if (after.length > 0 || (end > start ? start + offset > end : isWritten && !/0x[\da-f]{6}/.test(text))) {
      after.push(line);
    } else if (type) exception = [{ text: type, fence }];
    else if (LISTING.test(text)) isNewListing = true;
    else if (JAVA_FRAME.test(text)) {
      // The problematic frame, the native listing and the Java listing repeat each other. The last is the fullest.
      if (isNewListing) frames = [];
      isNewListing = false;
      frames.push({ text, fence });
    }
  });
  if (frames.length === 0) return lines;
  return [
    ...lines.slice(0, start).filter(({ text }) => text.trim() !== '#'),
    ...exception,
    ...frames,
    { text: '' },
    ...after,
  ];
}
