export interface SourceEntry {
  file: string;
  /** Changes whenever the content may have: size and times on a disk, the blob's hash in a commit. */
  stamp: string;
  /** In bytes, where that is known without reading the file. */
  size?: number;
  /** What the file is declared to be saved in, if that is not UTF-8. The stamp covers it. */
  encodings?: readonly string[];
}

/** Where the source files and resources of a workspace come from. */
export interface SourceTree {
  /** All entries, or only those among or under `files` that exist and belong to the workspace. */
  list(files?: readonly string[]): Promise<{ entries: SourceEntry[]; warnings: string[] }>;
  read(file: string): Promise<Uint8Array>;
}
