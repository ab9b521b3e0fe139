export interface WorkspaceRoot {
  /** Unique among the roots. With several roots it is the first segment of every `file`. */
  name: string;
  /** Absolute. */
  path: string;
  /** What the user says the sources here are saved in. It comes before what a build declares. */
  encoding?: string;
}

export interface IndexProgress {
  phase: 'finding' | 'parsing' | 'resolving' | 'storing';
  done: number;
  total: number;
}

export interface IndexSummary {
  files: number;
  /** The parses of this run alone. */
  parsedFiles: number;
  methods: number;
  calls: number;
  milliseconds: number;
  warnings: string[];
}

/** The `file` of a path that is relative to one root. */
export function workspaceFile(roots: readonly WorkspaceRoot[], root: WorkspaceRoot, relativePath: string): string {
  return roots.length === 1 ? relativePath : `${root.name}/${relativePath}`;
}

/** The inverse of `workspaceFile`. */
export function splitWorkspaceFile(
  roots: readonly WorkspaceRoot[],
  file: string,
): { root: WorkspaceRoot; relativePath: string } | undefined {
  const root = roots.length === 1 ? roots[0] : roots.find(({ name }) => file.startsWith(`${name}/`));
  return root && { root, relativePath: roots.length === 1 ? file : file.slice(root.name.length + 1) };
}
