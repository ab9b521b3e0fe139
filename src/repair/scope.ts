import { withoutLoneCarriageReturns } from '../codebase/source-text';
import type { Codebase, IndexedMethod } from '../codebase/codebase';
import { languageOf } from '../languages/languages';
import { CulpritError } from '../protocol/errors';
import type { Method } from '../protocol/method';
import type { RepairRequest } from '../protocol/repair';
import type { WorkspaceRoot } from '../protocol/workspace';
import { type FileSyntax, loadSyntax } from './file-syntax';
import { currentText } from './saved-files';

/** The text of every editable file, with `\n` for each line end. */
export type Draft = ReadonlyMap<string, string>;

export interface EditableFile {
  file: string;
  /** As the user has it, with its own line ends. */
  original: string;
  syntax: FileSyntax;
  /** The methods under suspicion, each with its most telling line, counted from the method's first. */
  focus: { key: string; lineOffset: number }[];
}

/** What a repair may change. The file under the most suspicion comes first. */
export interface Scope {
  files: EditableFile[];
  original: Draft;
  /** Whether the workspace declares a type of this name, in any file. */
  declaresType(typeName: string): boolean;
}

/** Code that belongs to the build, not to the program. */
const BUILD_SOURCE = /(^|\/)(module-info\.\w+$|buildSrc\/|build-logic\/|\.mvn\/)/;

/** Throws a `CulpritError` of the kind `input` unless the request points at code that may be edited. */
export function checkRequest({ suspect, target, check }: RepairRequest, codebase: Codebase): void {
  if (!suspect && !target) throw new CulpritError('input', 'There is nothing to fix. Give a report or a source file.');
  if (target) checkEditable(target.file, codebase);
  if (suspect) checkEditable(suspect.file, codebase);
  if (suspect && !currentMethod(suspect, codebase)) {
    throw new CulpritError('input', `${suspect.name} is no longer in ${suspect.file}. Investigate the report again.`);
  }
  if (check && !check.command.trim()) throw new CulpritError('input', 'The check command is empty. Give one, or none.');
  if (check?.timeoutSeconds !== undefined && !(check.timeoutSeconds > 0)) {
    throw new CulpritError('input', "The check's time limit must be a number of seconds above 0.");
  }
}

export async function scopeOf(
  request: RepairRequest,
  codebase: Codebase,
  roots: readonly WorkspaceRoot[],
  installDirectory: string,
): Promise<Scope> {
  checkRequest(request, codebase);
  const { suspect, target } = request;
  const focusByFile = new Map<string, EditableFile['focus']>(target ? [[target.file, []]] : []);
  const focusOn = (method: IndexedMethod, lineOffset: number): void => {
    focusByFile.set(method.file, [...(focusByFile.get(method.file) ?? []), { key: method.outline.key, lineOffset }]);
  };

  if (target?.startLine) {
    const { startLine, endLine = startLine } = target;
    for (const method of codebase.file(target.file)!.methods) {
      if (method.startLine <= endLine && method.endLine >= startLine) focusOn(method, startLine - method.startLine);
    }
  }
  const blamed = suspect ? [{ ...suspect, line: suspect.hypothesis?.suspectLines[0] ?? suspect.lines?.[0] }] : [];
  for (const step of [...blamed, ...(suspect?.chain ?? []).toReversed()]) {
    const method = currentMethod(step, codebase);
    if (!method || BUILD_SOURCE.test(method.file)) continue;
    const { isTest, isCode } = codebase.file(method.file)!;
    // A setting or a template that merely lies on the way is shared by much that the report is not about.
    if (isTest || (!isCode && method.file !== suspect?.file)) continue;
    focusOn(method, (step.line ?? step.startLine) - step.startLine);
  }

  const files = await Promise.all(
    [...focusByFile].map(async ([file, focus]) => ({
      file,
      focus,
      syntax: await loadSyntax(file, installDirectory),
      original: (await currentText(codebase, roots, file)).text,
    })),
  );
  const withNewlines = (text: string): string => withoutLoneCarriageReturns(text).replaceAll('\r\n', '\n');
  const declaresType = (name: string): boolean => codebase.typesNamed(name).length > 0;
  return { files, declaresType, original: new Map(files.map(({ file, original }) => [file, withNewlines(original)])) };
}

export function editableOf({ files }: Scope, file: string): EditableFile {
  return files.find((editable) => editable.file === file)!;
}

/** The method as it is now. An id changes with the parameter types, and then the name must do. */
export function currentMethod({ id, file, name }: Method, codebase: Codebase): IndexedMethod | undefined {
  return codebase.method(id) ?? codebase.file(file)?.methods.find((method) => method.name === name);
}

function checkEditable(file: string, codebase: Codebase): void {
  if (!languageOf(file) || BUILD_SOURCE.test(file)) {
    throw new CulpritError(
      'input',
      `A fix changes only sources and the resources that can be suspects, never build files. Choose a source file instead of ${file}.`,
    );
  }
  const indexed = codebase.file(file);
  if (!indexed) {
    throw new CulpritError(
      'input',
      `${file} is not among the workspace's sources. Check its path, and that it is not ignored.`,
    );
  }
  if (indexed.isTest) {
    throw new CulpritError('input', `${file} is a test, and a fix never changes tests. Choose the code that it tests.`);
  }
}
