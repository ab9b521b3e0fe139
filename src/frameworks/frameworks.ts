import type { DerivedEdge } from '../facts/edges';
import type { ResolvedFile } from '../facts/resolved-file';

/** What frameworks make of a workspace. */
export interface Application {
  edges: DerivedEdge[];
}

const FRAMEWORKS: readonly ((files: readonly ResolvedFile[]) => DerivedEdge[])[] = [];

export function deriveApplication(files: readonly ResolvedFile[]): Application {
  return { edges: FRAMEWORKS.flatMap((derive) => derive(files)) };
}
