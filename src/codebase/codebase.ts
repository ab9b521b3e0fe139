import type { MethodOutline, TypeOutline } from '../facts/outline';
import type { Certainty, GraphEdge, Method } from '../protocol/method';

export interface IndexedMethod extends Method {
  /** Its place in `Codebase.methods`, and its document number in the method fields. */
  ordinal: number;
  fileOrdinal: number;
  outline: MethodOutline;
}

export interface IndexedFile {
  ordinal: number;
  file: string;
  packageName: string;
  isTest: boolean;
  types: readonly TypeOutline[];
  /** In source order. */
  methods: readonly IndexedMethod[];
}

/** `body` is the declaration without its Javadoc; `doc` is the Javadoc. */
export type MethodField = 'name' | 'body' | 'doc' | 'literals';
export type FileField = 'text' | 'typeNames' | 'path';

/** One field of the inverted index, over the terms that `termsOf` gives. Documents are ordinals. */
export interface TextField {
  /** Each document's length in terms. */
  readonly lengths: ArrayLike<number>;
  postings(term: string): { documents: ArrayLike<number>; counts: ArrayLike<number> };
}

/** `writers` write a field that the method reads; `readers` read one that it writes. */
export type Relation = 'callees' | 'callers' | 'overriders' | 'overridden' | 'writers' | 'readers';

export interface Neighbour {
  /** The method that was asked about. */
  origin: IndexedMethod;
  method: IndexedMethod;
  /** For a call, the call site in the caller; for a field, the access in `method`; else `method`'s first line. */
  line: number;
  certainty: Certainty;
  /** `Type.field`, for `writers` and `readers`. */
  field?: string;
}

/** An entry of a `.properties` file. */
export interface BundleMessage {
  file: string;
  key: string;
  text: string;
}

/** The questions that an indexed workspace answers. Ordinals hold for this object only; ids outlive it. */
export interface Codebase {
  /** Sorted by path. */
  readonly files: readonly IndexedFile[];
  /** By file, then in source order. Test code is included. */
  readonly methods: readonly IndexedMethod[];
  readonly bundleMessages: readonly BundleMessage[];
  method(id: string): IndexedMethod | undefined;
  file(file: string): IndexedFile | undefined;
  /** The innermost method at a line. */
  methodAt(file: string, line: number): IndexedMethod | undefined;
  methodsNamed(simpleName: string): readonly IndexedMethod[];
  /** By the last segment of the type's name. */
  typesNamed(simpleName: string): readonly { file: IndexedFile; type: TypeOutline }[];
  methodField(field: MethodField): TextField;
  fileField(field: FileField): TextField;
  /** The text that outlines' offsets refer to: decoded, without a byte order mark, from the editor if unsaved. */
  text(file: string): Promise<string>;
  /** One query on the graph, for any number of methods. The order is deterministic. */
  neighbours(methods: readonly Method[], relation: Relation): Promise<Neighbour[]>;
  edges(): AsyncIterable<GraphEdge>;
}
