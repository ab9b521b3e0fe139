import { type FileSyntax, typeNamesIn } from '../file-syntax';
import { type Draft, editableOf, type Scope } from '../scope';
import { addedSyntaxFaults, describeFaults, syntaxFaults } from '../syntax';
import { withImportsOf, withoutImports } from './imports';
import type { Edit } from './read-edits';
import { RefusedEdit } from './refused-edit';
import { replaceFile } from './replace-file';
import { replaceLines } from './replace-lines';
import { type MemberContext, replaceMembers } from './replace-members';
import { type Member, readMembers } from './written-members';

export interface EditContext {
  scope: Scope;
  /** For each file that the model did not see whole, the keys of the methods that it did not see whole. */
  partlyShown: ReadonlyMap<string, readonly string[]>;
}

export const UNCHANGED = 'The code is the same as before, so the bug is still there.';

const ELISION =
  /^[ \t]*(\/\/|\/\*|#|<!--|--)[ \t]*(\.\.\.|…|\(?(the )?rest of|.*\b(remains? (the same|unchanged)|same as before|existing code|lines .* left out)).*/gim;

/** Applies all of a reply's edits or none. `problem` is written for the model. */
export function applyEdits(draft: Draft, edits: Edit[], context: EditContext): { draft: Draft } | { problem: string } {
  try {
    const inPlay = [...draft.values(), ...edits.map((edit) => (edit.kind === 'code' ? edit.code : edit.replace))];
    const edited = new Map(draft);
    const applied = edits.filter((edit) => applyEdit(edited, edit, context, inPlay));
    if (applied.length === 0) throw new RefusedEdit('The reply holds no complete method of the code under repair.');
    inspect(draft, edited, context.scope);
    return { draft: edited };
  } catch (error) {
    if (error instanceof RefusedEdit) return { problem: error.message };
    throw error;
  }
}

export function differsInEssence(before: Draft, after: Draft, scope: Scope): boolean {
  return scope.files.some(({ file, syntax }) => syntax.essence(after.get(file)!) !== syntax.essence(before.get(file)!));
}

/** False for code that is no edit, such as a quoted statement or an example of use. */
function applyEdit(draft: Map<string, string>, edit: Edit, context: EditContext, inPlay: string[]): boolean {
  for (const file of filesFor(draft, edit, context)) {
    const text = draft.get(file)!;
    const { syntax, focus } = editableOf(context.scope, file);
    const usages = inPlay.map(syntax.mask).join('\n');
    const members = { syntax, focus: focus.map(({ key }) => key), usages, partlyShown: context.partlyShown.get(file) };
    const result =
      edit.kind === 'lines'
        ? replaceLines(text, edit.search, edit.replace, syntax)
        : applyCode(text, edit.code, members);
    if (result === undefined) continue;
    draft.set(file, result);
    return true;
  }
  if (edit.kind === 'code') return false;
  const firstLine = edit.search.trim().split('\n')[0];
  throw new RefusedEdit(`The SEARCH part that starts with "${firstLine}" is not in the code. Copy it exactly.`);
}

function applyCode(text: string, code: string, context: MemberContext): string | undefined {
  if (!context.syntax.isCode) return undefined;
  const holdsOnlyImports = code.includes('import ') && !withoutImports(code).trim();
  const result = holdsOnlyImports ? text : (replaceFile(text, code, context) ?? replaceMembers(text, code, context));
  return result && withImportsOf(result, code);
}

/** The files that an edit may mean, the likeliest first. */
function filesFor(draft: Draft, edit: Edit, { scope }: EditContext): string[] {
  const files = [...draft.keys()];
  const written = edit.file?.replaceAll('\\', '/').replace(/^\.\//, '');
  const outside = (name: string): RefusedEdit =>
    new RefusedEdit(`${name} may not be edited. Only these files may: ${files.join(', ')}.`);
  const syntaxOf = (file: string): FileSyntax => editableOf(scope, file).syntax;
  const membersFor = (file: string): Member[] => (edit.kind === 'code' ? readMembers(edit.code, syntaxOf(file)) : []);
  const ownTypes = files.flatMap((file) => typeNamesIn(syntaxOf(file), draft.get(file)!));
  const foreignType = files
    .flatMap(membersFor)
    .find(({ kind, name }) => kind === 'type' && scope.declaresType(name) && !ownTypes.includes(name));
  if (foreignType) throw outside(foreignType.name);
  if (written) {
    const named = files.includes(written) ? [written] : files.filter((file) => file.endsWith(`/${written}`));
    if (named.length > 0) return named;
    throw outside(written);
  }
  if (edit.kind === 'lines') return files;
  const likeness = (file: string): number => {
    const [syntax, text] = [syntaxOf(file), draft.get(file)!];
    const [types, { methods }] = [typeNamesIn(syntax, text), syntax.outline(text)];
    const isKnown = (name?: string): boolean => methods.some(({ simpleName }) => simpleName === name);
    const scoreOf = ({ kind, name, method, members }: Member): number =>
      kind === 'type' ? 100 * Number(types.includes(name)) + sum(members) : Number(isKnown(method?.simpleName ?? name));
    const sum = (members: Member[]): number => members.reduce((total, member) => total + scoreOf(member), 0);
    return sum(membersFor(file));
  };
  return files.sort((a, b) => likeness(b) - likeness(a));
}

function inspect(before: Draft, after: Draft, scope: Scope): void {
  for (const { file, syntax } of scope.files) {
    const [old, text] = [before.get(file)!, after.get(file)!];
    if (text === old) continue;
    if ((text.match(ELISION) ?? []).some((comment) => !old.includes(comment.trim()))) {
      throw new RefusedEdit('A comment stands in for code that was left out. Write the whole method.');
    }
    // Mending one error can uncover the next, so in a broken file only a rising count is refused here.
    const faults = addedSyntaxFaults(syntax, old, text);
    if (faults.length > 0 && syntaxFaults(syntax, text).length > syntaxFaults(syntax, old).length) {
      throw new RefusedEdit(`With this edit, ${describeFaults(file, faults)}`);
    }
  }
  if (!differsInEssence(before, after, scope)) {
    throw new RefusedEdit(UNCHANGED);
  }
}
