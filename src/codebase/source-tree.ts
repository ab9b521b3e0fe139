export interface SourceEntry {
  file: string;
  /** Changes whenever the content may have: size and times on a disk, the blob's hash in a commit. */
  stamp: string;
}

/** Where the Java files and message bundles of a workspace come from. */
export interface SourceTree {
  /** All entries, or only those among `files` that exist and belong to the workspace. */
  list(files?: readonly string[]): Promise<{ entries: SourceEntry[]; warnings: string[] }>;
  read(file: string): Promise<Uint8Array>;
}
