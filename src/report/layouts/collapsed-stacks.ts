import type { Line } from '../cleaning/line';

const STACK = /^\s{0,8}(?=[^;]{1,400};)(\S[^\n]{0,100000}) (\d{1,12})\s{0,8}$/;
const JAVA_METHOD = /^[a-z][\w$./]{1,300}[./][A-Z][\w$]{0,200}[.:]{1,2}[\w$<>]{1,200}(?:_\[\w\])?$/;

/**
 * A profiler's collapsed stacks (`main;work;leaf 58`, the input of a flame graph) are printed as it prints them in
 * text: the stack with the most samples first, and each from its innermost frame.
 */
export function withCollapsedStacksPrinted(lines: Line[]): Line[] {
  const stacks = lines.map(stackOf);
  const first = stacks.findIndex(Boolean);
  if (first < 0) return lines;
  const printed = stacks
    .flatMap((stack) => stack ?? [])
    .sort((a, b) => b.samples - a.samples)
    .flatMap(({ frames, samples }) => [
      `--- ${samples} samples`,
      ...frames.map((frame, depth) => `[${depth}] ${frame}`),
    ]);
  return lines.flatMap((line, index) => {
    if (index === first) return printed.map((text) => ({ ...line, text }));
    return stacks[index] ? [] : line;
  });
}

function stackOf({ text }: Line): { frames: string[]; samples: number } | undefined {
  const [, names = '', samples] = STACK.exec(text) ?? [];
  const frames = names.split(';').filter((name) => JAVA_METHOD.test(name));
  return frames.length > 1 ? { frames: frames.reverse(), samples: Number(samples) } : undefined;
}
