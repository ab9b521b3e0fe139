import type { IndexedMethod } from './codebase';
import { fingerprint } from './fingerprint';
import { Numbering } from './text/numbering';

const NONE = -1;

/** Finds methods by their simple name, without reading any method's name. */
export class MethodNames {
  private readonly names = new Numbering();
  /** The first ordinal for each name, and for each ordinal the next with the same name. */
  private readonly first: Int32Array;
  private readonly next: Int32Array;
  private readonly found = new Map<string, IndexedMethod[]>();

  constructor(private readonly methods: readonly IndexedMethod[]) {
    this.first = new Int32Array(methods.length).fill(NONE);
    this.next = new Int32Array(methods.length);
    for (let ordinal = methods.length - 1; ordinal >= 0; ordinal--) {
      const name = this.names.add(methods[ordinal]!.outline.simpleNameFingerprint);
      this.next[ordinal] = this.first[name]!;
      this.first[name] = ordinal;
    }
  }

  find(simpleName: string): readonly IndexedMethod[] {
    const known = this.found.get(simpleName);
    if (known) return known;
    const name = this.names.find(fingerprint(simpleName));
    if (name === undefined) return [];
    const methods: IndexedMethod[] = [];
    for (let ordinal = this.first[name]!; ordinal !== NONE; ordinal = this.next[ordinal]!) {
      methods.push(this.methods[ordinal]!);
    }
    this.found.set(simpleName, methods);
    return methods;
  }
}
