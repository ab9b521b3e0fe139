/** Some files and folders of a workspace, with everything below the folders. */
export class Selection {
  private readonly paths: ReadonlySet<string>;
  private readonly ancestors: ReadonlySet<string>;

  constructor(paths: readonly string[]) {
    this.paths = new Set(paths);
    this.ancestors = new Set(paths.flatMap(foldersOf));
  }

  includes(file: string): boolean {
    return this.paths.has(file) || foldersOf(file).some((folder) => this.paths.has(folder));
  }

  /** Whether `path` is selected, or on the way to something that is. */
  touches(path: string): boolean {
    return this.ancestors.has(path) || this.includes(path);
  }
}

function foldersOf(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.indexOf('/'); end >= 0; end = file.indexOf('/', end + 1)) folders.push(file.slice(0, end));
  return folders;
}
