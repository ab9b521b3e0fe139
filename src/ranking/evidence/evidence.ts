import type { IndexedFile, IndexedMethod } from '../../codebase/codebase';
import type { ReportKind } from '../../protocol/evidence';
import type { Frame, Location, NamePlace, Trace } from '../../report/report';
import type { Pointer } from './application/pointer';
import type { Reached } from './application/reach';

/** What a report says about this workspace. Test code is included throughout. */
export interface Evidence {
  kind: ReportKind;
  /** All of the report's traces, the most telling first: root causes, then blocked threads, wrappers, idle threads. */
  traces: Trace[];
  /** In printed order, repeats kept. */
  frames: WorkspaceFrame[];
  namedTypes: NamedType[];
  namedMethods: NamedMethod[];
  links: LinkedMethod[];
  /** The methods whose return value was null, and their implementations. */
  nullReturners: IndexedMethod[];
  /** Main code before tests, and the strongest first; at most one for each method. */
  messages: MessageMatch[];
  /** The surest first. */
  pointers: Pointer[];
  /** The handlers of the report's requests, what may have turned them away, and all that they lead to. */
  reached: ReadonlyMap<IndexedMethod, Reached>;
  /** The report has frames of application code, and none of them is in this workspace. */
  isFromAnotherProject: boolean;
  /** The report has a request, and no route in this workspace takes it. */
  isUnrouted: boolean;
  warnings: string[];
}

export interface WorkspaceFrame {
  method: IndexedMethod;
  /** Always within the method: the printed line if it is trusted, else the call that `withTodaysLines` finds, else its name's. */
  line: number;
  isLineTrusted: boolean;
  printed: Frame;
  trace: Trace;
  /** Among its trace's workspace frames, from 0 at the top. */
  positionInTrace: number;
  /** Among the distinct methods of all workspace frames, from 0, with the traces in the order of `Evidence.traces`. */
  causeOrder: number;
  /** The other overloads that the frame may mean, when neither its line nor its parameters tell. */
  alternatives: IndexedMethod[];
}

export interface NamedType {
  file: IndexedFile;
  /** `Outer.Inner`, as in the outline. */
  typeName: string;
  /** `package`: with its package. `name`: by its simple name. `file`: as a source file. `constant`: through one of its constants. `logger`: as a log line's source. */
  how: 'package' | 'name' | 'file' | 'constant' | 'logger';
  /** The name may be plain language, such as `Order`. */
  isPlainWord: boolean;
  places: NamePlace[];
  count: number;
  /** How many types fit the name equally well; 1 if only this one does. */
  ambiguity: number;
}

/**
 * From the surest to the least sure. `qualified`: `Cart.add`, `new Cart(…)` or `cart.add(…)` on a declared `Cart`.
 * `inherited`: the same, but a supertype of `Cart` declares it. `override`: the same, and this is a subtype's version.
 * `with-class`: a bare `add()` or `addItem` in a report that also names the class. `call`: a bare `add()`. `word`: a
 * bare `addItem`.
 */
export type Naming = 'qualified' | 'inherited' | 'override' | 'with-class' | 'call' | 'word';

export interface NamedMethod {
  method: IndexedMethod;
  /** The surest of the ways in which the report names it. */
  how: Naming;
  places: NamePlace[];
  count: number;
  /** How many methods fit the name in that way, overloads included; 1 if only this one does. */
  ambiguity: number;
}

export interface LinkedMethod {
  method: IndexedMethod;
  /** Within the method. */
  line: number;
  source: Location['source'];
  /** How many methods the same link covers. */
  ambiguity: number;
}

export interface MessageMatch {
  method: IndexedMethod;
  /** The line of the literal. */
  line: number;
  /** The words of the report that matched. */
  text: string;
  /** The method holds the text itself, uses a `constant` that holds it, or uses its key in a `bundle`. */
  via: 'literal' | 'constant' | 'bundle';
  /** Where the report has it. `root` is the message of a root cause, `exception` that of any other exception. */
  place: 'root' | 'exception' | 'log' | 'prose' | 'code';
  /** A test only quotes a message that other code builds. */
  isInTest: boolean;
  /** From 0 to 1: high for a long match that few methods share. */
  strength: number;
}
