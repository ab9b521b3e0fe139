const EMPTY = -1;

/** Numbers fingerprints from 0 in the order they are first seen. A `Map` would box each key, at five times the cost. */
export class Numbering {
  private slots: Int32Array;
  private keys: Float64Array;
  size = 0;

  constructor(expected = 0) {
    this.keys = new Float64Array(2 ** Math.max(9, Math.ceil(Math.log2(expected + 1))));
    this.slots = new Int32Array(this.keys.length * 2).fill(EMPTY);
  }

  find(key: number): number | undefined {
    const number = this.slots[this.slotOf(key)]!;
    return number === EMPTY ? undefined : number;
  }

  add(key: number): number {
    const slot = this.slotOf(key);
    if (this.slots[slot] !== EMPTY) return this.slots[slot]!;
    this.slots[slot] = this.size;
    this.keys[this.size++] = key;
    if (this.size === this.keys.length) this.grow();
    return this.size - 1;
  }

  keyOf(number: number): number {
    return this.keys[number]!;
  }

  /** A copy, by number. */
  allKeys(): Float64Array {
    return this.keys.slice(0, this.size);
  }

  private slotOf(key: number): number {
    const { slots, keys } = this;
    const mask = slots.length - 1;
    let slot = key & mask;
    while (slots[slot] !== EMPTY && keys[slots[slot]!] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const keys = new Float64Array(this.keys.length * 2);
    keys.set(this.keys);
    this.keys = keys;
    this.slots = new Int32Array(keys.length * 2).fill(EMPTY);
    for (let number = 0; number < this.size; number++) this.slots[this.slotOf(keys[number]!)] = number;
  }
}
