import { doublesIn, integersIn, joinSections, splitSections } from '../cache/sections';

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

/** The term counts of one file. It needs no dictionary, so it is cached and moved between threads as it is. */
export interface TermBlock {
  /** The fingerprint of each distinct term. */
  terms: Float64Array;
  fields: FieldCounts[];
}

export function encodeTermBlock({ terms, fields }: TermBlock): Uint8Array {
  return joinSections([terms, ...fields.map(({ lengths, ends, entries }) => joinSections([lengths, ends, entries]))]);
}

export function decodeTermBlock(bytes: Uint8Array): TermBlock {
  const [terms, ...fields] = splitSections(bytes);
  return {
    terms: doublesIn(terms!),
    fields: fields.map((field) => {
      const [lengths, ends, entries] = splitSections(field).map(integersIn);
      return { lengths: lengths!, ends: ends!, entries: entries! };
    }),
  };
}
