export interface Token {
  kind: 'name' | 'keyword' | 'symbol' | 'label' | 'number' | 'character' | 'string';
  /** As it is written. Of `return@forEach` it is the keyword, and of a piece of a string one of `Piece`. */
  text: string;
  /** A name without backticks, a label without `@`, the label after a keyword, or a piece's unescaped text. */
  value: string;
  start: number;
  end: number;
  /** Where its KDoc starts, or else `start`. */
  docStart: number;
  line: number;
  startsLine: boolean;
  /** The index of the matching bracket, or -1. */
  partner: number;
}

/** A template is cut into pieces at its holes, whose tokens stand between them. */
export enum Piece {
  Whole = '""',
  First = '"${',
  Middle = '}${',
  Last = '}"',
}

export const NO_TOKEN: Token = {
  kind: 'symbol',
  text: '',
  value: '',
  start: 0,
  end: 0,
  docStart: 0,
  line: 0,
  startsLine: true,
  partner: -1,
};
