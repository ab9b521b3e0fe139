import type { Line } from './cleaning/line';
import { isGeneratedClass, isPlatformClass, splitClassName } from './identifiers';
import type { LogLine, Trace } from './report';
import type { TextPassage } from './traces/read-traces';

/** A run of lines of one kind. */
export interface Section {
  kind: 'prose' | 'code' | 'log' | 'trace';
  lines: string[];
}

const CODE_START =
  /^(?:\/\/|\/\*|\*\/|\* @|[{}]|<[/?!]?[A-Za-z]|@[A-Z][\w.]{0,80}(?:\(|$)|\.\w{1,80}\(|\$ |diff --git|@@ -|(?:---|\+\+\+) \S{1,300}\.\w{1,10}\b|(?:if|for|while|catch|switch) ?\(|(?:public|private|protected) [^.]{1,200}[(){]$|(?:(?:override|private|internal|suspend|inline) ){0,3}(?:fun [\w<`].{0,200}\(|va[lr] \w{1,80}(?:: | = | by ))|import \w{1,40}\.[\w.*]{1,200}$)/;
const SENTENCE = /(?:\b[a-z]{2,20},? ){6}/;

/** Tells prose from code, log lines and traces. Code needs no fence: most reporters paste it bare. */
export function sectionsOf(passages: (TextPassage | Trace)[]): Section[] {
  const lines = passages.flatMap((passage) => ('line' in passage && passage.line.text.trim() ? passage.line : []));
  // Some people fence the whole report.
  const trustsFences = lines.some((line) => line.fence === undefined);
  const sections: Section[] = [];
  let previousFence: number | undefined;
  for (const passage of passages) {
    if (!('line' in passage)) {
      sections.push({ kind: 'trace', lines: printTrace(passage) });
      continue;
    }
    const { line } = passage;
    if (line.text.trim() === '') continue;
    const kind = kindOf(line, trustsFences, sections.length === 0);
    const text = kind === 'code' ? line.text.trimEnd() : line.text.trim();
    const last = sections.at(-1);
    if (last?.kind === kind && line.fence === previousFence) last.lines.push(text);
    else sections.push({ kind, lines: [text] });
    previousFence = line.fence;
  }
  return sections;
}

function kindOf(line: Line, trustsFences: boolean, isFirst: boolean): Section['kind'] {
  if (line.log) return 'log';
  if (line.fence !== undefined && trustsFences) return 'code';
  const text = line.text.trim();
  const endsLikeCode = /[;{}]$|; {0,20}\/\/ /.test(text) && /[(=}{]|^(?:import|package|return|private) /.test(text);
  if (isFirst && !endsLikeCode) return 'prose';
  const isComment = /^\/[/*]/.test(text);
  return (endsLikeCode || CODE_START.test(text)) && (isComment || !SENTENCE.test(text.split('"')[0] ?? ''))
    ? 'code'
    : 'prose';
}

/** Prints only what every spelling of a trace has, so that all of them give the same words to search for. */
function printTrace(trace: Trace): string[] {
  const frames = trace.frames
    .filter(({ className }) => !isPlatformClass(className) && !isGeneratedClass(className))
    .map(({ className, methodName, fileName }) =>
      className ? `  at ${splitClassName(className).typeName}.${methodName}` : `  at ${fileName}`,
    );
  return [...(trace.exceptionType ? [printException(trace)] : []), ...new Set(frames)];
}

export function printException({ exceptionType = '', message }: Trace): string {
  const { typeName } = splitClassName(exceptionType);
  return message ? `${typeName}: ${message}` : typeName;
}

export function logLinesOf(passages: (TextPassage | Trace)[]): LogLine[] {
  return passages.flatMap((passage) => {
    const message = 'line' in passage && passage.line.log ? passage.line.text.trim() : '';
    return 'line' in passage && message ? { message, ...passage.line.log } : [];
  });
}
