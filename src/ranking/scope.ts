import type { Codebase, IndexedFile, IndexedMethod } from '../codebase/codebase';
import { memoize, memoizeWeakly } from './collections';

/** The part of a codebase that may be suspected. */
export class Scope {
  readonly files: readonly IndexedFile[];
  /**
   * A method of an anonymous or local class is not here: it is scored as part of the method that encloses it. Nor is
   * generated code, though the graph leads through it.
   */
  readonly methods: readonly IndexedMethod[];
  /** 1 at the ordinal of each of `files`. */
  readonly fileMask: Uint8Array;
  /** 1 at the ordinal of each of `methods`. */
  readonly methodMask: Uint8Array;

  constructor(
    private readonly codebase: Codebase,
    includeTests: boolean,
  ) {
    this.files = codebase.files.filter(({ isTest }) => includeTests || !isTest);
    this.fileMask = maskOf(this.files, codebase.files.length);
    const { application } = codebase;
    this.methods = codebase.methods.filter(
      (method) => this.has(method) && this.outermost(method) === method && !application.isGenerated(method),
    );
    this.methodMask = maskOf(this.methods, codebase.methods.length);
  }

  fileOf(method: IndexedMethod): IndexedFile {
    return this.codebase.files[method.fileOrdinal]!;
  }

  has(method: IndexedMethod): boolean {
    return this.fileMask[method.fileOrdinal] === 1;
  }

  /** The method that is scored for this one. An anonymous class in a field or an initializer stands for itself. */
  outermost(method: IndexedMethod): IndexedMethod {
    const { enclosing } = method.outline;
    const encloser = enclosing === undefined ? undefined : this.fileOf(method).methods[enclosing];
    const isCallable = encloser?.outline.kind === 'method' || encloser?.outline.kind === 'constructor';
    return isCallable ? this.outermost(encloser) : method;
  }
}

function maskOf(members: readonly { ordinal: number }[], size: number): Uint8Array {
  const mask = new Uint8Array(size);
  for (const { ordinal } of members) mask[ordinal] = 1;
  return mask;
}

const scopes = memoizeWeakly((codebase: Codebase) =>
  memoize((includeTests: boolean) => new Scope(codebase, includeTests)),
);

export function scopeOf(codebase: Codebase, includeTests: boolean): Scope {
  return scopes(codebase)(includeTests);
}

/** The name of a file's main class, or of its subject. It ends at the first dot, since a platform's name may follow. */
export function classNameOf({ file }: { file: string }): string {
  return file.slice(file.lastIndexOf('/') + 1).split('.', 1)[0]!;
}

/** `Inner` for `Outer.Inner`. */
export function lastSegment(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** The folder that holds a file's `src`. */
export function moduleOf({ file }: IndexedFile): string {
  return file.slice(0, Math.max(0, file.indexOf('/src/')));
}
