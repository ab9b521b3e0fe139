import { fingerprint } from '../fingerprint';
import { Numbering } from './numbering';
import { termsOf } from './terms';

/** A slot holds the two hashes of a word, and where its terms start and end in `wordTerms`. */
const SLOT_SIZE = 4;
export const TERMS_START = 2;
export const TERMS_END = 3;
const FIRST_SLOTS = 1024;

/** The terms of each word seen so far. Code repeats few words many times, so each is split and stemmed only once. */
export class WordTable {
  readonly terms = new Numbering();
  /** Starts with a filler, so that no word's terms end at 0, which marks an empty slot. */
  readonly wordTerms: number[] = [0];
  slots = new Int32Array(FIRST_SLOTS * SLOT_SIZE);
  private words = 0;

  /** Finds a word by its hashes, so that no string is made for a known one. Returns its slot, good until the next call. */
  lookUp(low: number, high: number, text: string, start: number, end: number): number {
    const slot = this.slotOf(low, high);
    return this.slots[slot + TERMS_END] === 0 ? this.learn(low, high, text.slice(start, end)) : slot;
  }

  private slotOf(low: number, high: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = Math.imul(low ^ (low >>> 15), SLOT_SIZE) & mask;
    while (slots[slot + TERMS_END] !== 0 && (slots[slot] !== low || slots[slot + 1] !== high))
      slot = (slot + SLOT_SIZE) & mask;
    return slot;
  }

  private learn(low: number, high: number, word: string): number {
    if (++this.words * 2 * SLOT_SIZE > this.slots.length) this.grow();
    const start = this.wordTerms.length;
    for (const term of termsOf(word)) this.wordTerms.push(this.terms.add(fingerprint(term)));
    return this.put(low, high, start, this.wordTerms.length);
  }

  private put(low: number, high: number, start: number, end: number): number {
    const slot = this.slotOf(low, high);
    this.slots[slot] = low;
    this.slots[slot + 1] = high;
    this.slots[slot + TERMS_START] = start;
    this.slots[slot + TERMS_END] = end;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += SLOT_SIZE) {
      if (old[slot + TERMS_END] !== 0)
        this.put(old[slot]!, old[slot + 1]!, old[slot + TERMS_START]!, old[slot + TERMS_END]!);
    }
  }
}
