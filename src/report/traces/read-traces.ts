import type { Line } from '../cleaning/line';
import type { Frame, Trace } from '../report';
import { assignRoles, type LinkedTrace } from './chains';
import {
  findExceptionHeading,
  findLoneLink,
  type ExceptionLink,
  findThreadHeading,
  threadStateIn,
  type ExceptionHeading,
} from './headings';
import { holdsWords, piecesOf, type Piece } from './pieces';

export interface TextPassage {
  line: Line;
  isWholeLine: boolean;
}

/** A heading, and the lines after it. They are its message if a frame follows soon, and plain text otherwise. */
interface Pending {
  heading: ExceptionHeading;
  passage: TextPassage;
  following: TextPassage[];
}

/** What is left before the first frame when frames are printed as a list. */
const START_OF_A_LIST = /(?:^| )\[$|['"], ['"]$/;
const LABEL = /^\s{0,8}\p{L}[\p{L} ]{1,24}: ?$/u;
const MAX_MESSAGE_LINES = 80;
const MAX_EMPTY_LINES_IN_A_MESSAGE = 6;
const MAX_MESSAGE_LENGTH = 2000;

/** Parts a report's traces from its text. `passages` has both, in reading order, but only the traces with frames. */
export function readTraces(lines: Line[]): { traces: Trace[]; passages: (TextPassage | Trace)[] } {
  const reader = new TraceReader();
  for (const piece of withoutRepeatedSummaries(piecesOf(lines))) {
    if (piece.kind === 'frame') reader.addFrame(piece.found.frame);
    else if (piece.kind === 'note') reader.addNote(piece.text);
    else reader.addText(piece);
  }
  return reader.finish();
}

function withoutRepeatedSummaries(pieces: Piece[]): Piece[] {
  const keyOf = ({ methodName, line }: Frame): string => `${methodName}:${line}`;
  const printedInFull = new Set<string>();
  for (const piece of pieces) {
    if (piece.kind === 'frame' && !piece.found.isSummary) printedInFull.add(keyOf(piece.found.frame));
  }
  return pieces.filter(
    (piece) => piece.kind !== 'frame' || !piece.found.isSummary || !printedInFull.has(keyOf(piece.found.frame)),
  );
}

class TraceReader {
  private readonly traces: LinkedTrace[] = [];
  private readonly passages: (TextPassage | Trace)[] = [];
  private readonly threadNames = new Map<Trace, string>();
  private readonly deadlockedThreads = new Set<string>();
  private isInDeadlockReport = false;
  /** The trace that the next frame belongs to. */
  private current?: Trace;
  private pending?: Pending;
  /** A link that stood alone on the last line. */
  private loneLink?: ExceptionLink;
  private isAfterFrame = false;

  addFrame(frame: Frame): void {
    if (this.pending) this.current = this.openPending(this.pending);
    this.current ??= this.open({});
    if (this.current.frames.length === 0) this.passages.push(this.current);
    this.current.frames.push(frame);
    this.isAfterFrame = true;
  }

  addNote(text: string): void {
    if (text.startsWith('Found ')) this.isInDeadlockReport = text.includes('Java-level');
    if (/_CREATION|Coroutine creation/.test(text)) {
      this.releasePending();
      this.current = this.open({ role: 'assembly' }, 'suppressed');
    }
    const state = threadStateIn(text);
    if (this.current?.role === 'thread' && (state === 'blocked' || (state && text.startsWith('java.')))) {
      this.current.threadState = state;
    }
  }

  addText(passage: TextPassage): void {
    const text = passage.line.text.trim();
    if (this.openThread(text)) return;
    const heading = this.headingIn(passage.line);
    if (this.loneLink && text) return;
    const isInMessage = this.pending?.heading.isSure && this.continuesMessage(passage);
    if (heading && (heading.startsLine || heading.link || !isInMessage)) {
      this.releasePending();
      this.pending = { heading, passage, following: [] };
      this.current = undefined;
    } else if (this.pending && this.continuesMessage(passage)) {
      this.pending.following.push(passage);
    } else {
      this.releasePending();
      if (this.current?.role === 'thread' && !/\p{L}/u.test(text)) return;
      // Other threads' log lines, and marks such as "...", may interrupt a trace without ending it.
      if (!passage.line.log && /\p{L}{2}/u.test(text)) this.current = undefined;
      this.passages.push(passage);
    }
  }

  finish(): { traces: Trace[]; passages: (TextPassage | Trace)[] } {
    this.releasePending();
    for (const [trace, name] of this.threadNames) {
      if (this.deadlockedThreads.has(name)) trace.threadState = 'deadlocked';
    }
    const saysSomething = ({ frames, exceptionType }: Trace): boolean => frames.length > 0 || Boolean(exceptionType);
    const traces = this.traces.filter(({ trace }) => saysSomething(trace));
    assignRoles(traces);
    return { traces: traces.map(({ trace }) => trace).filter(saysSomething), passages: this.passages };
  }

  private headingIn({ text, log }: Line): ExceptionHeading | undefined {
    const heading = findExceptionHeading(text);
    // A label between a frame and an exception is "Caused by:" in another language.
    if (heading && this.isAfterFrame && !log?.level && LABEL.test(text.slice(0, heading.start))) {
      Object.assign(heading, { link: 'cause', start: 0, startsLine: true });
    }
    if (heading) heading.link ??= this.loneLink;
    if (text.trim()) this.loneLink = this.traces.length > 0 ? findLoneLink(text.trim()) : undefined;
    this.isAfterFrame = false;
    return heading;
  }

  private openThread(text: string): boolean {
    const thread = findThreadHeading(text);
    // A quoted line on its own is a thread's name only in a deadlock report.
    if (!thread || (/^"[^"]*":?$/.test(text) && !this.isInDeadlockReport)) return false;
    this.releasePending();
    const { name, exceptionType, state } = thread;
    this.current = this.open(exceptionType ? { exceptionType } : { role: 'thread', threadState: state ?? 'running' });
    if (!exceptionType) this.threadNames.set(this.current, name);
    if (this.isInDeadlockReport) this.deadlockedThreads.add(name);
    return true;
  }

  private continuesMessage({ line }: TextPassage): boolean {
    if (!this.pending) return false;
    const { heading, passage, following } = this.pending;
    if (following.length >= MAX_MESSAGE_LINES) return false;
    if (line.text.trim() === '') return true;
    if (line.fence !== passage.line.fence || (line.log?.level && !passage.line.log)) return false;
    // A first line that stands apart is a title, and what follows it is the reporter's prose.
    if (this.passages.length === 0 && following[0]?.line.text.trim() === '') return false;
    // Only what is surely a printed exception can have an empty line in its message.
    const emptyLines = following.filter((earlier) => earlier.line.text.trim() === '').length;
    if (heading.isSure && heading.startsLine) return emptyLines <= MAX_EMPTY_LINES_IN_A_MESSAGE;
    return following.length < 4 && emptyLines === 0;
  }

  private openPending({ heading, passage, following }: Pending): Trace {
    this.pending = undefined;
    const before = passage.line.text.slice(0, heading.start);
    if (holdsWords(before)) this.passages.push({ line: { ...passage.line, text: before }, isWholeLine: false });
    const message = [heading.message, ...following.map(({ line }) => line.text.trim())]
      .filter(Boolean)
      .join(' ')
      .replace(START_OF_A_LIST, '');
    return this.openException({ ...heading, message }, passage.line);
  }

  /** No frame came, so the lines stay in the text. */
  private releasePending(): void {
    if (!this.pending) return;
    const { heading, passage, following } = this.pending;
    this.pending = undefined;
    if (heading.isSure || (heading.message && /(?:Exception|Error)$/.test(heading.type))) {
      this.openException(heading, passage.line);
    }
    this.passages.push(passage, ...following);
  }

  private openException({ type, message, link }: ExceptionHeading, line: Line): Trace {
    // Log4j and Logback print "null" for an exception without a message.
    const said = message === '' || message === 'null' ? {} : { message: message.slice(0, MAX_MESSAGE_LENGTH) };
    return this.open({ exceptionType: type, ...said }, link, line.text.search(/\S/));
  }

  private open(known: Partial<Trace>, link?: ExceptionLink, indent = 0): Trace {
    const trace: Trace = { role: 'root', chain: 0, distanceFromRoot: 0, frames: [], ...known };
    this.traces.push({ trace, link, indent });
    return trace;
  }
}
