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
  certainty: 'exact' | 'guessed';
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
  supertypes: { from: string; to: MemberReference }[];
  /** The file must be resolved again when a change to the project reports one of these names. */
  dependsOn: string[];
}
