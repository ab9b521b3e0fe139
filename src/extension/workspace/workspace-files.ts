import { vscode } from '../editor-api';
import { hasSourceEnding, RESOURCE_ENDINGS } from '../../languages/endings';
import type { WorkspaceOptions } from '../../protocol/engine-messages';
import { CulpritError } from '../../protocol/errors';
import type { WorkspaceRoot } from '../../protocol/workspace';
import { gitignorePatterns } from './excludes';
import { fileOfPath, nameRoots, pathOfFile } from './roots';

export function hasIndexedEnding(file: string): boolean {
  return hasSourceEnding(file) || RESOURCE_ENDINGS.some((ending) => file.endsWith(ending));
}

export function workspaceRoots(): WorkspaceRoot[] {
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  return nameRoots(folders.map(({ name, uri }) => ({ name, path: uri.fsPath })));
}

export function workspaceOptions(): WorkspaceOptions {
  const configuration = vscode.workspace.getConfiguration();
  const own = configuration.get<unknown>('culprit.exclude');
  return {
    roots: workspaceRoots().map((root) => ({ ...root, encoding: chosenEncoding(root) })),
    excludes: [
      ...gitignorePatterns(configuration.get('files.exclude'), configuration.get('search.exclude')),
      ...(Array.isArray(own) ? own.map(String) : []),
    ],
    // A repository's own configuration can make git run programs.
    useHistory: vscode.workspace.isTrusted,
  };
}

/** The default says nothing of the files. Kotlin is always UTF-8, so Java's own setting is the one that counts. */
function chosenEncoding({ path }: WorkspaceRoot): string | undefined {
  const scope = { uri: vscode.Uri.file(path), languageId: 'java' };
  const encoding = vscode.workspace.getConfiguration('files', scope).get<unknown>('encoding');
  return typeof encoding === 'string' && !encoding.startsWith('utf') ? encoding : undefined;
}

export function requireFolder(): void {
  if (workspaceRoots().length === 0) {
    throw new CulpritError('input', 'No folder is open. Open the folder of a Java or Kotlin project, then try again.');
  }
}

/** The engine's name for a document of the workspace. */
export function fileOfUri(uri: vscode.Uri): string | undefined {
  return uri.scheme === 'file' ? fileOfPath(workspaceRoots(), uri.fsPath) : undefined;
}

export function uriOfFile(file: string): vscode.Uri {
  const path = pathOfFile(workspaceRoots(), file);
  if (!path) throw new CulpritError('input', `${file} is not in this workspace. Run the report again.`);
  return vscode.Uri.file(path);
}

export function unsavedBuffers(): Map<string, string> {
  const buffers = new Map<string, string>();
  for (const document of vscode.workspace.textDocuments) {
    const file = document.isDirty && fileOfUri(document.uri);
    if (file && hasIndexedEnding(file)) buffers.set(file, document.getText());
  }
  return buffers;
}
