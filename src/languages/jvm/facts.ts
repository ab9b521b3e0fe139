import type { Details } from '../../facts/details';
import type { Outline } from '../../facts/outline';

/** What other files can see of a file. It holds no positions, so an edit inside a method leaves it as it was. */
export interface Declarations {
  packageName: string;
  topLevelNames: string[];
  /** The functions and properties that stand outside any class. They are declared as static members of a facade. */
  packageMembers?: string[];
  /** A `CompilationUnit` as JSON, which is decoded only when some file needs it. */
  unit: string;
}

/** A file's code, in a form that only its language reads: one string is far cheaper to hold, store and send between processes than a tree. */
export type Bodies = string;

/** All that is kept of one file's syntax. Only `Project` looks inside `declarations` and `bodies`. */
export interface FileFacts {
  outline: Outline;
  declarations: Declarations;
  bodies: Bodies;
  details: Details;
}
