import type { Line } from '../cleaning/line';
import { findFrames } from '../traces/frames';

const ENHANCED = /Suppressed: (?:The stacktrace has been enhanced by Reactor|\S{1,100}\$OnAssemblyException)/;
const CAPTION = /^(?:Assembly trace from producer |Error has been observed (?:at|by) the following |$)/;
const SITE = /^(?:[*|]_{1,80} ?)?[^⇢]{0,100}⇢ |^[*|]_{1,80} ?/;
const ORIGINAL = /^(?:Original Stack Trace|Stack trace):$/;
const ASSEMBLY_HEADING = '\tSuppressed: reactor.core.publisher.FluxOnAssembly$OnAssemblyException';

/**
 * Reactor leaves an exception its first frames, lists where its operators were set up, and only then prints the whole
 * stack. This puts the stack back under its exception.
 */
export function withReactorStacksInPlace(lines: Line[]): Line[] {
  const laidOut: Line[] = [];
  for (let index = 0; index < lines.length;) {
    const heading = lines[index++] as Line;
    if (!ENHANCED.test(heading.text)) {
      laidOut.push(heading);
      continue;
    }
    const takeWhile = (belongs: (line: Line) => boolean): Line[] => {
      const start = index;
      while (index < lines.length && belongs(lines[index] as Line)) index++;
      return lines.slice(start, index);
    };
    const sites = takeWhile((line) => CAPTION.test(line.text.trim()) || SITE.test(line.text.trim()) || isFrame(line));
    const hasStack = takeWhile(({ text }) => ORIGINAL.test(text.trim())).length > 0;
    const stack = hasStack ? takeWhile(isFrame) : [];
    while (stack.length > 0 && isFrame(laidOut.at(-1))) laidOut.pop();
    for (const line of [...stack, { ...heading, text: ASSEMBLY_HEADING }, ...sitesAsFrames(sites)]) laidOut.push(line);
  }
  return laidOut;
}

/** A checkpoint names a request or a handler, and stays as a line of the log. */
function sitesAsFrames(lines: Line[]): Line[] {
  const sites = lines
    .filter(({ text }) => !CAPTION.test(text.trim()))
    .map((line) => ({ ...line, text: line.text.trim().replace(SITE, '') }));
  return [...sites.filter(isFrame), ...sites.filter((site) => !isFrame(site)).map((site) => ({ ...site, log: {} }))];
}

function isFrame(line: Line | undefined): boolean {
  return line !== undefined && findFrames(line.text).length > 0;
}
