import type { ReportKind } from '../protocol/evidence';

/** What a pasted text says, before anything is known of the workspace. Plain data. */
export interface Report {
  kind: ReportKind;
  /** The first line, or the first sentence of a long one. A paste that starts with a trace has its exception here. */
  title: string;
  /** What people wrote, title included: no traces, code samples, log lines, addresses or template text. */
  prose: string;
  codeSamples: string[];
  /** Prose, code samples, log messages and traces, each in one spelling. A trace's JDK frames are left out. */
  text: string;
  /** In printed order. An exception that is printed without frames is a trace too. */
  traces: Trace[];
  names: Name[];
  /** Text between quotation marks, in prose and code samples. */
  quotedStrings: string[];
  logLines: LogLine[];
  nullPointers: NullPointer[];
  locations: Location[];
  requests: ReportedRequest[];
  parts: ReportedPart[];
}

export interface ReportedRequest {
  /** In capitals. */
  verb?: string;
  /** With its host and its query, if the report has them. */
  path: string;
  /** It stands in an error response. */
  hasFailed?: true;
}

/**
 * A `refusal` is 401, 403 or a word for CORS. An `SQL excerpt` is where a database stopped reading.
 * A `bean` could not be made, and a `wanted bean` was missing or one of several. A `statement` is MyBatis's, by its id,
 * and `SQL` is a statement's text. A `key` is only written like a setting, and an `SQL word` like a table or a column.
 */
export type PartKind =
  | 'refusal'
  | 'refused verb'
  | 'message key'
  | 'bean'
  | 'wanted bean'
  | 'setting'
  | 'key'
  | 'statement'
  | 'table'
  | 'column'
  | 'constraint'
  | 'SQL'
  | 'SQL excerpt'
  | 'SQL word'
  | 'broken YAML'
  | 'template'
  | 'file';

/** A part of an application, as a framework, a database or the reporter calls it. */
export interface ReportedPart {
  kind: PartKind;
  name: string;
  /** Of a column. */
  table?: string;
  /** In a template or a file. */
  line?: number;
}

/**
 * `root` is the last cause of a chain, or an exception on its own; `wrapper` is any other link of a chain. `thread`
 * is a stack from a thread dump, a profiler or a debugger. `assembly` shows where a reactive pipeline or a coroutine
 * was set up, not where it failed.
 */
export type TraceRole = 'root' | 'wrapper' | 'suppressed' | 'assembly' | 'thread';

export type ThreadState = 'deadlocked' | 'blocked' | 'running' | 'waiting';

export interface Trace {
  role: TraceRole;
  /** An exception shares this number with its causes and what they suppress. Counted from 0, in printed order. */
  chain: number;
  /** How many wrappers lie between this exception and its root cause, itself included. */
  distanceFromRoot: number;
  /** As printed, with or without its package. */
  exceptionType?: string;
  message?: string;
  threadState?: ThreadState;
  /** Innermost first. */
  frames: Frame[];
}

export interface Frame {
  /** As printed, without module or class loader: `com.shop.Cart$1`, `c.s.Cart`, `Cart`. Empty if only a file is given. */
  className: string;
  /** As printed: `add`, `<init>`, `lambda$add$0`. Empty if only a file and a line are given. */
  methodName: string;
  /** With its ending, without its folder. */
  fileName?: string;
  line?: number;
  /** Erased simple names, which debuggers print. */
  parameterTypes?: string[];
}

export type NamePlace = 'title' | 'prose' | 'code' | 'message';

/**
 * `class`: `Cart` or `com.shop.Cart`. `qualified`: `Cart.add` or `Cart#add`. `call`: `add()` or `cart.add(…)`.
 * `construction`: `Cart(…)`, with or without `new`. `member`: a bare `addItem`. `constant`: `MAX_ITEMS`. `annotation`: `@Audited`.
 */
export type NameKind = 'class' | 'qualified' | 'call' | 'construction' | 'member' | 'constant' | 'annotation';

export interface Name {
  kind: NameKind;
  /** The simple name: `add` in `Cart.add`. */
  name: string;
  /** The simple name of the class that a member was written with, or of the declared type of its receiver. */
  owner?: string;
  /** The package that was written before the class. */
  packageName?: string;
  /** A capitalized word that may be plain language, such as `Order`. */
  isPlainWord: boolean;
  places: NamePlace[];
  count: number;
}

export interface LogLine {
  /** Without time, level, thread and logger. */
  message: string;
  /** `ERROR`, `WARN`, `INFO` and so on, as printed. */
  level?: string;
  /** The logger's class as printed, perhaps abbreviated. */
  logger?: string;
  /** The method that `java.util.logging` prints after the class. */
  methodName?: string;
}

export interface MemberName {
  /** As printed, with or without its package. Empty if it was not printed. */
  className: string;
  name: string;
  parameterTypes?: string[];
}

/** What the JVM, Android or Kotlin's own checks say of a value that was null. */
export interface NullPointer {
  /** The method that could not be called. */
  invoked?: MemberName;
  /** The method whose return value was null. */
  returnedBy?: MemberName;
  /** The variable or field that was null: `this.store`, `order.lines`. */
  variable?: string;
}

/** A place in a source file: a `link` to a code host, a `mention` of a file or a class with a line, or a hunk of a `diff`. */
export interface Location {
  source: 'link' | 'mention' | 'diff';
  /** With forward slashes, and as much of the path as was given. Without an ending, it is a class's name. */
  path: string;
  startLine?: number;
  endLine?: number;
  /** The method that a hunk's heading names. */
  methodName?: string;
}
