import { IDENTIFIER, parameterTypesOf, parameterTypesOfDescriptor } from '../identifiers';
import type { Frame } from '../report';
import { JVM_ENDING, SCRIPT_ENDING } from '../source-files';
import { frameInRow } from './table-rows';

export interface FoundFrame {
  frame: Frame;
  start: number;
  end: number;
  /** A test runner's one-line summary, which may repeat a frame of the full trace. */
  isSummary: boolean;
}

// Every pattern starts only at the start of a word and repeats only within bounds, which keeps the search linear.
const START = `(?:(?<![${IDENTIFIER}./@<>#+-])|(?<=(?:^|\\s)[#+>@-])|(?<=[./@<>#+-])(?=at[ \\t]))`;
const AT = `(?:at[ \\t]{1,8})?(?:\\.\\.\\.)?`;
const TARGET = `(?<target>[${IDENTIFIER}][${IDENTIFIER}./@<>#+-]{1,400})`;
const CLASS = `(?<className>[${IDENTIFIER}][${IDENTIFIER}./]{0,300})`;
const METHOD = `(?<methodName>[${IDENTIFIER}<>]{1,200})`;
const FILE = `(?<fileName>[${IDENTIFIER}-]{1,200}(?:\\.[a-z]{1,20})?\\.${JVM_ENDING})`;
const FOLDER = '(?:[^()\\n]{0,300}[/\\\\])?';
const LINE = '(?<line>-?\\d{1,3}(?:,\\d{3})|-?\\d{1,7})';
const PARAMETERS = '\\((?<parameters>[^()]{0,300})\\)';
const NO_FILE = '[Nn]ative [Mm]ethod|(?<unknown>[Uu]nknown(?: ?[Ss]ource)?)|<generated>|SourceFile|(?=:)';
const SPACED_NAME = '[^\\s.:;/[\\]][^\\n.:;/[\\]]{0,300}';
const LOCATION = `\\( ?${FOLDER}(?:${FILE}|${NO_FILE})(?:(?: ?: ?|,? line:? )(?:${LINE}|\\?))?(?::\\d{1,4}|\\([\\w ]{1,30}\\))? ?\\)`;

/** Each has a `hint`, which is quick to look for and without which it cannot match. The first to claim a span has it. */
const SPELLINGS = [
  // Kotlin allows spaces in a name, which then also stand in the names of its lambdas' classes.
  {
    hint: /\bat \S{1,400} .{0,300}\S\(/,
    pattern: `(?<=^\\s{0,40})at (?=\\S{1,400} )(?<target>(?:[\\w.@-]{1,100}/{1,2})?(?:\\w{1,80}\\.){0,20}[A-Z][\\w$]{0,200}(?:\\.|\\$${SPACED_NAME}\\.)${SPACED_NAME})(?<! )\\(${FILE}(?::${LINE})?\\)`,
  },
  // The JVM, jdb and most trackers. VS Code adds the parameters.
  { hint: /\)/, pattern: `${AT}${TARGET}(?:${PARAMETERS})? {0,2}${LOCATION}` },
  // Eclipse, Flight Recorder, jdb's stop message and jhsdb. Eclipse prints an inherited method as `Sub(Super).method`.
  {
    hint: /line[:=]/,
    pattern: `${AT}(?:[${IDENTIFIER}.]{1,200}(?:<[\\w,]{1,40}>)?\\()?${CLASS}(?:<[\\w,]{1,40}>)?\\)?\\.${METHOD}${PARAMETERS},?(?: @bci=\\d{1,6},)?\\s{1,8}line[:=] ?(?:${LINE}|not available)`,
  },
  // IntelliJ.
  {
    hint: /\d, /,
    pattern: `${METHOD}(?:${PARAMETERS})?:${LINE}, ${CLASS}(?: [({](?<packageName>[${IDENTIFIER}.]{1,300})[)}]|(?<=[A-Z][\\w$]{0,80})\\s{0,8}$)`,
  },
  // Sentry.
  { hint: / at line /, pattern: `(?:${FILE}|${CLASS}) in ${METHOD} at line ${LINE}` },
  // Rollbar, and Sentry's plain text.
  { hint: /File "/, pattern: `File "${FOLDER}${FILE}",? line ${LINE},? in (?:${CLASS}\\.)?${METHOD}` },
  // Bugsnag.
  { hint: /\w:\d/, pattern: `${FILE}:${LINE}(?: - | {1,8}|:)(?=[a-z]\\w{0,40}\\.\\w)${TARGET}\\s{0,8}$` },
  // Columns, as in VS Code's call stack.
  {
    hint: /\.\w{2,6}[:\s]{1,8}\d/,
    pattern: `(?<=^\\s{0,40})(?=[^\\s(]{1,300}\\.)${TARGET}(?:${PARAMETERS})?\\s{1,40}${FILE}[:\\s]{1,8}${LINE}(?::\\d{1,4})?\\s{0,8}$`,
  },
  // A fatal error log of the JVM.
  {
    hint: /^[jJ] /,
    pattern: `^[jJ] {1,3}(?:\\d{1,7}%? {1,3}(?:(?:[cC][12]|jvmci) )?)?${TARGET}\\((?<descriptor>[${IDENTIFIER}/;[]{0,1000})\\)[A-Z[].{0,400}`,
  },
  // async-profiler.
  {
    hint: /^\s{0,40}\[ {0,3}\d{1,4}\] /,
    pattern: `^\\s{0,40}\\[ {0,3}\\d{1,4}\\] (?=\\S{1,300}[./][A-Z][\\w$]{0,200}\\.)(?<target>[${IDENTIFIER}./<>-]{1,400}?)(?:_\\[\\w\\])?(?::${LINE})?\\s{0,8}$`,
  },
  // Browsers and Node.js.
  {
    hint: /:\d{1,7}:\d/,
    pattern: `(?<=^\\s{0,40})(?:at (?:[^()]{1,200} \\()?|[\\w$./<]{0,200}@)(?:\\S{0,300}[/\\\\])?(?<fileName>[\\w.-]{1,200}\\.${SCRIPT_ENDING})(?:\\?[^\\s:]{0,100})?:${LINE}:\\d{1,7}\\)?\\s{0,8}$`,
  },
  // Gradle.
  { hint: / at \S/, pattern: `(?<=(?:Exception|Error|Failure) )at ${FILE}:${LINE}` },
  // A frame whose location was cut off or left out.
  {
    hint: /^\s{0,40}at /,
    pattern: `(?<=^\\s{0,40})at (?=\\S{1,300}\\.[A-Z][\\w$]{0,100}\\.)${TARGET}(?::${LINE}|\\([^()]{0,200}\\)?)?\\s{0,8}$`,
  },
  // Surefire's summary and NetBeans.
  {
    hint: /[\w>]:\d/,
    isSummary: true,
    pattern: `(?<=^\\s{0,40})(?:\\w{1,100}>)?(?=[\\w.]{0,200}[A-Z])${CLASS}\\.(?!${JVM_ENDING}:)(?=[a-z<])${METHOD}:${LINE}(?=\\s|->|$)`,
  },
].map(({ hint, pattern, isSummary = false }) => ({ hint, isSummary, pattern: new RegExp(START + pattern, 'g') }));

const SHORTEST_FRAME = 'A.run:1';
const FRAME_HINT = new RegExp(
  `\\.${JVM_ENDING}(?::\\d{1,7})?\\)|[(\\[>][${IDENTIFIER}*]{1,100}\\.${JVM_ENDING}[:&<]|\\((?:Native Method|Unknown Source|SourceFile:)|\\) line: | at line \\d`,
);

/** A quick guess that also holds while a frame is still wrapped in escapes or markup. */
export function mentionsFrame(text: string): boolean {
  return FRAME_HINT.test(text);
}

/** The frames anywhere in one line, from left to right. */
export function findFrames(line: string): FoundFrame[] {
  if (line.length < SHORTEST_FRAME.length) return [];
  const inRow = frameInRow(line);
  if (inRow) return [{ frame: inRow, start: 0, end: line.length, isSummary: false }];
  const found: FoundFrame[] = [];
  let unclaimed = line;
  for (const { hint, pattern, isSummary } of SPELLINGS) {
    if (!hint.test(unclaimed)) continue;
    unclaimed = unclaimed.replace(pattern, (text: string, ...rest) => {
      const frame = frameOf(rest.at(-1) as Record<string, string | undefined>);
      if (!frame) return text;
      const start = rest.at(-3) as number;
      found.push({ frame, start, end: start + text.length, isSummary });
      return '\n'.repeat(text.length);
    });
  }
  return found.sort((a, b) => a.start - b.start);
}

function frameOf(parts: Record<string, string | undefined>): Frame | undefined {
  const { target, className = '', packageName, methodName = '', fileName, parameters, descriptor } = parts;
  const frame: Frame = target
    ? splitTarget(target)
    : { className: packageName ? `${packageName}.${className}` : className, methodName };
  // In a sentence, a plain word may happen to stand before a file's name in brackets.
  if (target && !frame.className) return undefined;
  const line = Number(parts.line?.replace(',', ''));
  if (fileName) frame.fileName = fileName;
  // The number in Android's `Unknown Source:12` is an offset in the bytecode.
  if (line > 0 && !parts.unknown) frame.line = line;
  if (parameters !== undefined) frame.parameterTypes = parameterTypesOf(parameters);
  if (descriptor !== undefined) frame.parameterTypes = parameterTypesOfDescriptor(descriptor);
  return frame;
}

function splitTarget(printed: string): Frame {
  // Underscores may be emphasis, and Chinese and Japanese put no space between a sentence and a package.
  const target = printed.replace(/^[_\u3040-\ud7ff]+(?=[a-z]+\.)/, '').replace('#', '.');
  const dot = target.lastIndexOf('.');
  // A browser takes `<init>` for a tag, which leaves the dot alone.
  const methodName = target.slice(dot + 1) || '<init>';
  return { className: dot < 0 ? '' : withoutModule(target.slice(0, dot)), methodName };
}

/** Slashes end a class loader or a module, start a hidden class's address, or stand for dots in OpenJ9's dumps. */
function withoutModule(path: string): string {
  const segments = path.replace(/\/(?:0x[\da-f]{1,20}|\d{1,12})$/, '').split('/');
  const isSlashedName = segments.every((segment) => /^[^.@]+$/.test(segment));
  return isSlashedName ? segments.join('.') : (segments.at(-1) ?? '');
}
