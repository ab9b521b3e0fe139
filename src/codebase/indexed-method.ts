import { plainMethod, type Method, type PlaceKind } from '../protocol/method';
import type { StoredMethod } from './analysis/stored-outline';
import { methodId } from './graph/schema';

/** A place of one snapshot. Its names are read when they are asked for, so it is copied with `plainMethod`. */
export class IndexedMethod implements Method {
  #id: string | undefined;
  #name: string | undefined;

  /** @param ordinal Its place in `Codebase.methods`, and its document number in the method fields. */
  constructor(
    readonly file: string,
    readonly fileOrdinal: number,
    readonly ordinal: number,
    readonly outline: StoredMethod,
  ) {}

  get id(): string {
    return (this.#id ??= methodId(this.file, this.outline.key));
  }

  get name(): string {
    const { typeName, simpleName } = this.outline;
    return (this.#name ??= typeName ? `${typeName}.${simpleName}` : simpleName);
  }

  get kind(): PlaceKind {
    return this.outline.kind;
  }

  get signature(): string {
    return this.outline.signature;
  }

  get startLine(): number {
    return this.outline.startLine;
  }

  get endLine(): number {
    return this.outline.endLine;
  }

  toJSON(): Method {
    return plainMethod(this);
  }
}
