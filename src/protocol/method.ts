/** Resources have kinds of their own, such as `statement` or `template`. */
export type PlaceKind = 'method' | 'constructor' | 'initializer' | 'field' | (string & {});

/** Any place that can be a suspect: a method, an initializer, an SQL statement, a template. */
export interface Method {
  /** Stable while the file, the class and the parameter types are. */
  id: string;
  /** Relative to the workspace, with forward slashes. */
  file: string;
  /** `Outer.Inner.method`, `Outer.<init>`, `Outer.<clinit>` or `Outer$1.run`. */
  name: string;
  /** Absent from investigations that were saved before places had kinds. */
  kind?: PlaceKind;
  signature: string;
  /** Counted from 1, over the declaration with its annotations and without its Javadoc. */
  startLine: number;
  endLine: number;
}

export interface ClassName {
  packageName: string;
  /** `Outer$Inner`. */
  typeName: string;
}

/** How a step was reached from the one before it. Any other is the kind of a derived edge, or its `reverseVia`. */
export type Via = 'call' | 'caller' | 'override' | 'field' | (string & {});

export interface ChainStep extends Method {
  /** Absent on the first step. */
  via?: Via;
  /** What passes along a derived edge: `OrderPlaced`. */
  detail?: string;
  /** The call site that leads on, or the suspect line. Always within this step's method. */
  line: number;
  reasoning?: string;
}

export type Certainty = 'exact' | 'guessed';

export interface GraphEdge {
  from: Method;
  to: Method;
  /** Any other is one that frameworks derive. */
  kind: 'calls' | 'overrides' | (string & {});
  detail?: string;
  line: number;
  certainty: Certainty;
}

/** Drops whatever else a richer record carries, so that only the public fields are sent or saved. */
export function plainMethod({ id, file, name, kind, signature, startLine, endLine }: Method): Method {
  return { id, file, name, ...(kind && { kind }), signature, startLine, endLine };
}
