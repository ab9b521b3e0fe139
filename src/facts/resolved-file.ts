import type { ResolvedDetails } from './details';
import type { FieldAccess, MethodEdge, Supertype } from './edges';
import type { Outline } from './outline';
import type { ResourceEntry } from './resources';

/** All facts of one file, as frameworks get them. Each part is unpacked when it is first read. */
export interface ResolvedFile {
  readonly file: string;
  /** The `name` of its language. */
  readonly language: string;
  readonly isTest: boolean;
  readonly outline: Outline;
  /** Empty for a resource. */
  readonly details: ResolvedDetails;
  /** The direct supertypes that are in the workspace. */
  readonly supertypes: readonly Supertype[];
  /** These two are decoded anew at each read. */
  readonly edges: readonly MethodEdge[];
  readonly fieldAccesses: readonly FieldAccess[];
  /** Empty for source code. */
  readonly entries: readonly ResourceEntry[];
}
