/** From `start` up to `end`, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** A declaration as an edit needs it. Outlines hold no offsets of types, and no place for most fields. */
export interface Declaration extends Span {
  /** `code` is a function, a constructor or a block that initializes. The outline has a place with the same start. */
  kind: 'type' | 'field' | 'code';
  /** Empty for `code`. */
  name: string;
  docStart: number;
  /** Just after the brace that opens a type's body, if it has one. */
  bodyStart?: number;
  members: Declaration[];
}
