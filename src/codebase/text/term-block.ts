import { doublesIn, integersIn, joinSections, Sections } from '../cache/sections';

/** An entry holds a term's place in its block above this many bits of count. */
export const COUNT_BITS = 12;
export const MAX_COUNT = 2 ** COUNT_BITS - 1;

/** The term counts of some documents in one field. */
export interface FieldCounts {
  /** Each document's length in terms. */
  lengths: Uint32Array;
  /** Where each document's entries end. */
  ends: Uint32Array;
  entries: Uint32Array;
}

/** The term counts of one file. It needs no dictionary, so it is cached and moved between processes as it is. */
export class TermBlock {
  /**
   * @param terms The fingerprint of each distinct term.
   * @param bounds Where each array of each field starts in `numbers`, and where the last ends.
   * @param numbers The arrays of all fields in one, because a workspace would have a hundred thousand small ones.
   */
  private constructor(
    readonly terms: Float64Array,
    private readonly bounds: Uint32Array,
    private readonly numbers: Uint32Array,
  ) {}

  static of(terms: Float64Array, fields: readonly FieldCounts[]): TermBlock {
    const arrays = fields.flatMap(({ lengths, ends, entries }) => [lengths, ends, entries]);
    const bounds = new Uint32Array(arrays.length + 1);
    arrays.forEach(({ length }, index) => (bounds[index + 1] = bounds[index]! + length));
    const numbers = new Uint32Array(bounds.at(-1)!);
    arrays.forEach((array, index) => numbers.set(array, bounds[index]));
    return new TermBlock(terms, bounds, numbers);
  }

  static decode(bytes: Uint8Array): TermBlock {
    const sections = new Sections(bytes);
    return new TermBlock(doublesIn(sections.at(0)), integersIn(sections.at(1)), integersIn(sections.at(2)));
  }

  encode(): Uint8Array {
    return joinSections([this.terms, this.bounds, this.numbers]);
  }

  field(field: number): FieldCounts {
    const array = (index: number): Uint32Array => this.numbers.subarray(this.bounds[index], this.bounds[index + 1]);
    return { lengths: array(field * 3), ends: array(field * 3 + 1), entries: array(field * 3 + 2) };
  }
}
