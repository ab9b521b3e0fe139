import type { ResolvedDetails } from './details';
import type { MemberReference, Supertype } from './edges';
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
  /** Empty for source code. */
  readonly entries: readonly ResourceEntry[];
}

export type UseKind = 'calls' | 'overrides' | 'reads';

export interface Use {
  from: MemberReference;
  line: number;
}

/** The resolved edges of all files, by the method or the field (`Type.field`) that they lead to. */
export interface Uses {
  of(member: MemberReference, kind: UseKind): Use[];
}
