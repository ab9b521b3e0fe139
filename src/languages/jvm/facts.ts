import type { Outline } from '../../facts/outline';

/** Stored facts of another version must be read again from their source. */
export const FACTS_VERSION = 1;

/** What other files can see of a file. It holds no positions, so an edit inside a method leaves it as it was. */
export interface Declarations {
  packageName: string;
  topLevelNames: string[];
  /** A `CompilationUnit` as JSON, which is decoded only when some file needs it. */
  unit: string;
}

/** A `ClassCode[]` as JSON: one string is far cheaper to hold, store and send between threads than a tree. */
export type Bodies = string;

/** All that is kept of one file's syntax. Only `Project` looks inside `declarations` and `bodies`. */
export interface FileFacts {
  outline: Outline;
  declarations: Declarations;
  bodies: Bodies;
}
