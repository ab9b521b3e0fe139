import type { DerivedKind } from '../protocol/edge-kinds';
import type { Certainty } from '../protocol/method';
import type { ResolvedDetails } from './details';

export interface MemberReference {
  file: string;
  /** A method's key, a type's name, or `Type.field`. */
  key: string;
}

export interface MethodEdge {
  /** The key of a method in the resolved file. */
  from: string;
  to: MemberReference;
  kind: 'calls' | 'overrides';
  line: number;
  certainty: Certainty;
}

/** An edge between two places that a framework derives from the facts of all files. */
export interface DerivedEdge {
  kind: DerivedKind;
  from: MemberReference;
  to: MemberReference;
  /** Within `from`. */
  line: number;
  certainty: Certainty;
  /** What passes along it, for its wording: `OrderPlaced`. */
  detail?: string;
}

export interface Supertype {
  /** The name of a type in the resolved file. */
  from: string;
  to: MemberReference;
}

export interface FieldAccess {
  from: string;
  field: MemberReference;
  /** Changing a field's collection or array counts as a write. */
  kind: 'reads' | 'writes';
  line: number;
}

/** All that leaves one file. Every target is in some file's outline; each distinct edge stands once, at its first line. */
export interface FileEdges {
  edges: MethodEdge[];
  /**
   * `overrides` edges that a class of this file brings about between methods that it inherits: in
   * `class C extends B implements I`, `B.run` implements `I.run`. Several files may report the same pair.
   */
  inheritedOverrides: { from: MemberReference; to: MemberReference }[];
  fieldAccesses: FieldAccess[];
  supertypes: Supertype[];
  details: ResolvedDetails;
  /** The file must be resolved again when a change to the project reports one of these names. */
  dependsOn: string[];
}
