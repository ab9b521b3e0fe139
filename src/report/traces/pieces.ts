import type { Line } from '../cleaning/line';
import { findFrames, type FoundFrame } from './frames';
import { isHeadOfFrameTable } from './table-rows';

/** A report in reading order: its frames, the notes that tools print among frames, and all other text. */
export type Piece =
  | { kind: 'frame'; found: FoundFrame }
  | { kind: 'note'; text: string }
  /** `isWholeLine` is false for text that shared its line with a frame. */
  | { kind: 'text'; line: Line; isWholeLine: boolean };

const OMITTED_FRAMES =
  /\.\.\. ?\d{1,6} (?:more|(?:common )?frames? (?:omitted|hidden|suppressed))|<\d{1,6} (?:internal|folded) (?:lines?|calls?|frames?)>/g;
const JAR_AFTER_FRAME = /^\s{0,8}~?\[[^[\]]{0,300}\]|^\s{0,8}(?:\((?:Compiled|Interpreted) frame\)|bci=\d{1,6})/;
const BAR_AT_END = / \|\s{0,8}$/;
const BEFORE_LINKED_EXCEPTION = /(?<=\S) {1,8}(?=(?:Caused by|Wrapped by|Suppressed): )/;
const NOTES = [
  'java\\.lang\\.Thread\\.State:|- (?:locked|waiting|parking|eliminated|blocked on|None$|<)|Locked (?:ownable )?synchronizers',
  'Full thread dump|Threads class SMR|_java_thread_list|0x[\\da-f]{8,16},?(?: |$)|No compile task|JNI global ref',
  'Found (?:one|\\d{1,4}) (?:Java-level )?deadlock|waiting (?:to lock|for ownable)|which is held by|Java stack information',
  'Exception in thread "[^"]{0,200}"$|(?:FATAL )?EXCEPTION: \\S{1,100}$|Process: \\S{1,200}, PID|Process finished with exit code|\\$ (?:kubectl|docker|journalctl|adb|tail) ',
  '\\| (?:group|sysTid|state|stack|held mutexes)=|In App$|within \\S{1,100}$|\\(\\d{1,4} additional frame|Show all \\d',
  'At line:\\d|\\+ (?:CategoryInfo|FullyQualifiedErrorId|~~~)|section_(?:start|end):\\d',
  '--- Execution profile|Total samples {0,20}:|\\[ {0,3}\\d{1,4}\\] (?:[\\w:~]{1,300}|/\\S{1,300}\\.so[.\\d]{0,9})$|(?:Call )?[Bb]acktrace:$|at \\[\\[ ',
  'Tests run: \\d|\\d{1,6} tests? completed|BUILD (?:FAIL|SUCCESS)|FAILURE: Build failed|Task :\\S|Execution failed for task',
  '(?:Results|Failures|Errors):$|[-=]{5}|Total time:|Finished at:|(?:-> )?\\[Help \\d\\]|Re-run Maven|To see the full stack trace',
];
const COROUTINE_MARK = /^\s{0,40}(?:at )?(?:_COROUTINE\._|\(Coroutine (?:boundary|creation))/;
const NOTE = new RegExp(`^(?:${NOTES.join('|')})`);

/** Tells the rest of a sentence from the rest of a prefix or a tag. */
export function holdsWords(text: string): boolean {
  return /\p{L}[,:]? \p{L}|[\u3040-\ud7ff]{2}/u.test(text);
}

export function piecesOf(lines: Line[]): Piece[] {
  const frames = lines.map((line) => findFrames(line.text));
  const pieces: Piece[] = [];
  lines.forEach((line, index) => {
    const found = frames[index] ?? [];
    if (COROUTINE_MARK.test(line.text)) return void pieces.push({ kind: 'note', text: line.text });
    if (found.length === 0) return addText(pieces, line, true);
    // Amid a trace, what stands round a frame is a table's or a log's decoration. Elsewhere it may be a sentence.
    const keepsBefore = !frames[index - 1]?.length;
    const keepsAfter = !frames[index + 1]?.length;
    let position = 0;
    const addUpTo = (end: number, isKept: boolean): void => {
      const text = line.text.slice(position, end).replace(JAR_AFTER_FRAME, '');
      const hasSubstance = isKept
        ? holdsWords(text) || /Exception|Error/.test(text)
        : /Exception|Error\b|Caused by|\S{2} \S{2,30} \w{3}/.test(text);
      if (hasSubstance) addText(pieces, { ...line, text: position > 0 ? text.trimStart() : text }, false);
    };
    for (const frame of found) {
      addUpTo(frame.start, position === 0 && keepsBefore && (keepsAfter || found.length > 1));
      pieces.push({ kind: 'frame', found: frame });
      position = frame.end;
    }
    addUpTo(line.text.length, keepsAfter);
  });
  return pieces;
}

function addText(pieces: Piece[], line: Line, isWholeLine: boolean): void {
  const trimmed = line.text.trim();
  const closesNote = trimmed === '}' && pieces.at(-1)?.kind === 'note';
  if (closesNote || NOTE.test(trimmed) || isHeadOfFrameTable(trimmed))
    return void pieces.push({ kind: 'note', text: trimmed });
  if (!/\.\.\.|[<:|]/.test(trimmed)) return void pieces.push({ kind: 'text', line, isWholeLine });
  const text = line.text.replace(OMITTED_FRAMES, '');
  if (text !== line.text && !holdsWords(text)) return;
  const parts = text.split(BEFORE_LINKED_EXCEPTION);
  for (const part of parts.length > 1 ? parts.filter((part) => holdsWords(part) || /Exception/.test(part)) : parts) {
    pieces.push({ kind: 'text', line: { ...line, text: part.replace(BAR_AT_END, '') }, isWholeLine });
  }
}
