// The few parts of the Debug Adapter Protocol that Culprit reads.

export interface Frame {
  id: number;
  name: string;
  source?: { name?: string; path?: string };
  line: number;
  presentationHint?: string;
  scopes?: Container[];
}

/** A scope or a variable. */
export interface Container {
  name: string;
  value?: string;
  variablesReference: number;
  expensive?: boolean;
  /** Reading a lazy variable's children is what evaluates it. */
  presentationHint?: string | { lazy?: boolean };
  children?: Container[];
}

export interface ExceptionInfo {
  exceptionId: string;
  description?: string;
  details?: { fullTypeName?: string; message?: string; stackTrace?: string };
}

/** What is known of one thread, from its stop until it goes on. */
export interface Halt {
  /** Absent if it stopped with another thread, or before Culprit listened. */
  reason?: string;
  exception?: ExceptionInfo;
  frames: Frame[];
  hasAllFrames?: boolean;
}

export interface Arguments {
  threadId?: number;
  frameId?: number;
  variablesReference?: number;
  startFrame?: number;
  levels?: number;
}

export interface Body extends Partial<ExceptionInfo> {
  threadId?: number;
  reason?: string;
  allThreadsContinued?: boolean;
  stackFrames?: Frame[];
  totalFrames?: number;
  scopes?: Container[];
  variables?: Container[];
  name?: string;
  value?: string;
}

export interface Message {
  type: string;
  seq: number;
  command?: string;
  event?: string;
  arguments?: Arguments & { name?: string };
  request_seq?: number;
  success?: boolean;
  body?: Body;
}

const RESUMING = ['continue', 'next', 'stepIn', 'stepOut', 'stepBack', 'reverseContinue', 'goto'];

/** What a debug adapter has told the editor. Using it again costs the paused program nothing. */
export class Overheard {
  private readonly halts = new Map<number, Halt>();
  private readonly requests = new Map<number, { request: Message; halt?: Halt }>();
  /** Adapters reuse their numbers, so each stands for what was last given it. */
  private readonly frames = new Map<number, Frame>();
  private readonly containers = new Map<number, Container>();

  haltOf(threadId: number): Halt {
    const halt = this.halts.get(threadId) ?? { frames: [] };
    this.halts.set(threadId, halt);
    return halt;
  }

  hear(message: Message): void {
    const { type, seq, command = '', event } = message;
    const [body, threadId] = [message.body ?? {}, message.arguments?.threadId];
    if (type === 'request') {
      if (RESUMING.includes(command)) this.forget(threadId);
      const isAboutHalt = threadId !== undefined && ['stackTrace', 'exceptionInfo'].includes(command);
      this.requests.set(seq, { request: message, halt: isAboutHalt ? this.haltOf(threadId) : undefined });
    } else if (type === 'response') {
      const asked = this.requests.get(message.request_seq!);
      this.requests.delete(message.request_seq!);
      if (asked && message.success) this.note(command, asked.request.arguments ?? {}, body, asked.halt);
    } else if (event === 'stopped' && body.threadId !== undefined) {
      this.forget(body.threadId);
      this.haltOf(body.threadId).reason = body.reason;
    } else if (event === 'continued') this.forget(body.allThreadsContinued ? undefined : body.threadId);
  }

  /** Hearing an answer twice does no harm. */
  note(command: string, asked: NonNullable<Message['arguments']>, body: Body, halt?: Halt): void {
    const container = this.containers.get(asked.variablesReference ?? 0);
    const frame = this.frames.get(asked.frameId ?? NaN);
    const changed = container?.children?.find(({ name }) => name === asked.name);
    if (command === 'stackTrace' && halt) this.noteFrames(halt, asked, body);
    if (command === 'exceptionInfo' && halt) halt.exception = { exceptionId: '', ...body };
    if (command === 'scopes' && frame) frame.scopes = this.numbered(body.scopes);
    if (command === 'variables' && container) container.children = this.numbered(body.variables);
    if (command === 'setVariable' && changed) Object.assign(changed, { value: body.value, children: undefined });
    if (command === 'continue' && body.allThreadsContinued !== false) this.forget(undefined, asked.threadId);
  }

  private noteFrames(halt: Halt, { startFrame = 0, levels }: Arguments, { stackFrames = [], totalFrames }: Body): void {
    if (startFrame > halt.frames.length) return;
    stackFrames.forEach((told, index) => {
      const frame = { ...told, scopes: halt.frames[startFrame + index]?.scopes };
      halt.frames[startFrame + index] = frame;
      this.frames.set(frame.id, frame);
    });
    halt.hasAllFrames ||= stackFrames.length !== levels || halt.frames.length >= (totalFrames ?? Infinity);
  }

  private numbered(told: Container[] = []): Container[] {
    const copies = told.map((container) => ({ ...container }));
    for (const copy of copies) if (copy.variablesReference > 0) this.containers.set(copy.variablesReference, copy);
    return copies;
  }

  /** Without a thread, all of them. One that was told to go on may already have stopped again, and is `spared`. */
  private forget(threadId: number | undefined, spared?: number): void {
    for (const id of threadId === undefined ? [...this.halts.keys()] : [threadId]) {
      if (id !== spared) this.halts.delete(id);
    }
    if (this.halts.size > 0) return;
    this.frames.clear();
    this.containers.clear();
  }
}
