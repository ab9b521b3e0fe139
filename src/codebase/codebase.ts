import type { TypeOutline } from '../facts/outline';
import type { ResolvedFile } from '../facts/resolved-file';
import type { Names } from '../frameworks/names';
import type { Certainty, GraphEdge, Method, Via } from '../protocol/method';
import type { IndexedMethod } from './indexed-method';

export type { IndexedMethod };

export interface IndexedFile {
  ordinal: number;
  file: string;
  packageName: string;
  /** False for a resource. */
  isCode: boolean;
  isTest: boolean;
  types: readonly TypeOutline[];
  /** In source order. */
  methods: readonly IndexedMethod[];
}

export interface IndexedType {
  file: IndexedFile;
  type: TypeOutline;
}

/** A file that was found and is not searched. */
export interface UnindexedFile {
  file: string;
  /** Follows a colon: `it is larger than the limit of 2 MB`. */
  reason: string;
  /** The name of its language, if that is the reason. */
  otherLanguage?: string;
}

/** `body` is the declaration without its doc comment; `doc` is that comment. */
export type MethodField = 'name' | 'body' | 'doc' | 'literals';
export type FileField = 'text' | 'typeNames' | 'path';

/** One field of the inverted index, over the terms that `termsOf` gives. Documents are ordinals. */
export interface TextField {
  /** Each document's length in terms. */
  readonly lengths: ArrayLike<number>;
  postings(term: string): { documents: ArrayLike<number>; counts: ArrayLike<number> };
}

/**
 * `writers` write a field that the method reads; `readers` read one that it writes. `targets` follows the edges of all
 * kinds that frameworks derive, and `sources` follows them backward.
 */
export type Relation = 'callees' | 'callers' | 'overriders' | 'overridden' | 'writers' | 'readers';
export type AnyRelation = Relation | 'targets' | 'sources';

export interface Neighbour {
  /** The method that was asked about. */
  origin: IndexedMethod;
  method: IndexedMethod;
  /** How a chain tells this step. For `targets` it is the edge's kind. */
  via: Via;
  detail?: string;
  /** In `origin` for `callees` and `targets`, and else in `method`: the call, the access or the method's name. */
  line: number;
  certainty: Certainty;
  /** `Type.field`, for `writers` and `readers`. */
  field?: string;
}

/** An entry of a message bundle. */
export interface BundleMessage {
  file: string;
  key: string;
  text: string;
}

/** The questions that a workspace answers, all about one version of it. Ordinals hold for this object only; ids outlive it. */
export interface Codebase {
  /** Code, and the resources that have places, sorted by path. */
  readonly files: readonly IndexedFile[];
  /** By file, then in source order. Test code is included. */
  readonly methods: readonly IndexedMethod[];
  readonly bundleMessages: readonly BundleMessage[];
  /** The facts of every file that was read, resources without places included. */
  readonly resolvedFiles: readonly ResolvedFile[];
  /** Routes, messages, settings, beans, tables and templates. */
  readonly application: Names<IndexedMethod>;
  /** Files that are ignored or excluded are not even found. */
  readonly unindexed: readonly UnindexedFile[];
  method(id: string): IndexedMethod | undefined;
  file(file: string): IndexedFile | undefined;
  /** The innermost method at a line. */
  methodAt(file: string, line: number): IndexedMethod | undefined;
  methodsNamed(simpleName: string): readonly IndexedMethod[];
  /** By the last segment of the type's name. */
  typesNamed(simpleName: string): readonly IndexedType[];
  /** Both are direct, and within the workspace. */
  supertypesOf(type: IndexedType): IndexedType[];
  subtypesOf(type: IndexedType): IndexedType[];
  methodField(field: MethodField): TextField;
  fileField(field: FileField): TextField;
  /** The text that outlines' offsets refer to: decoded, without a byte order mark, from the editor if unsaved. */
  text(file: string): Promise<string>;
  /** One query on the graph, for any number of methods. The order is deterministic. */
  neighbours(methods: readonly Method[], relation: AnyRelation): Promise<Neighbour[]>;
  /** The same answer from memory, for bulk steps. It costs one pass over the edges, however many methods are given. */
  nearby(methods: readonly Method[], relation: AnyRelation): Neighbour[];
  /** The edges of a shortest way from any of `from` over calls, overriders and derived edges. Empty if `to` is among them. */
  path(from: readonly Method[], to: Method): Promise<Neighbour[] | undefined>;
  edges(): AsyncIterable<GraphEdge>;
}
