import { posix } from 'node:path';
import { isBuildFile } from '../files/path-rules';

/** The files that the next refresh must look at. Throughout, `undefined` stands for all of them, as it is at first. */
export class PendingFiles {
  private files: Set<string> | undefined;

  add(files: readonly string[] | undefined): void {
    if (!files || files.some(decidesOnOthers)) this.files = undefined;
    else for (const file of files) this.files?.add(file);
  }

  take(): string[] | undefined {
    const files = this.files && [...this.files];
    this.files = new Set();
    return files;
  }
}

/** Whether a file has a say in which other files belong to the workspace. */
function decidesOnOthers(file: string): boolean {
  const name = posix.basename(file);
  return name === '.gitignore' || isBuildFile(name);
}
