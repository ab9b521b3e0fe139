import type { JavaParser } from '../../languages/java/syntax/parser';
import type { Draft, Scope } from '../scope';
import { addedSyntaxFaults, describeFaults, outlineOf, syntaxFaults } from '../syntax';
import { withImportsOf } from './imports';
import { declarationsIn, essenceOf, maskText, typeNamesIn } from './java-text';
import type { Edit } from './read-edits';
import { RefusedEdit } from './refused-edit';
import { replaceFile } from './replace-file';
import { replaceLines } from './replace-lines';
import { type MemberContext, replaceMembers } from './replace-members';

export interface EditContext {
  parser: JavaParser;
  scope: Scope;
  /** For each file that the model did not see whole, the keys of the methods that it did not see whole. */
  partlyShown: ReadonlyMap<string, readonly string[]>;
}

const ELISION =
  /^[ \t]*(\/\/|\/\*)[ \t]*(\.\.\.|…|\(?(the )?rest of|.*\b(remains? (the same|unchanged)|same as before|existing code|lines .* left out)).*/gim;

/** Applies all of a reply's edits or none. `problem` is written for the model. */
export function applyEdits(draft: Draft, edits: Edit[], context: EditContext): { draft: Draft } | { problem: string } {
  try {
    const usages = maskText(
      [...draft.values(), ...edits.map((edit) => (edit.kind === 'code' ? edit.code : edit.replace))].join('\n'),
    );
    const edited = new Map(draft);
    const applied = edits.filter((edit) => applyEdit(edited, edit, context, usages));
    if (applied.length === 0) throw new RefusedEdit('The reply holds no complete method of the code under repair.');
    inspect(draft, edited, context.parser);
    return { draft: edited };
  } catch (error) {
    if (error instanceof RefusedEdit) return { problem: error.message };
    throw error;
  }
}

export function differsInEssence(before: Draft, after: Draft): boolean {
  return [...after].some(
    ([file, text]) => text !== before.get(file) && essenceOf(text) !== essenceOf(before.get(file)!),
  );
}

/** False for code that is no edit, such as a quoted statement or an example of use. */
function applyEdit(draft: Map<string, string>, edit: Edit, context: EditContext, usages: string): boolean {
  for (const file of filesFor(draft, edit, context)) {
    const text = draft.get(file)!;
    const { parser, scope, partlyShown } = context;
    const focus = scope.files.find((editable) => editable.file === file)!.focus.map(({ key }) => key);
    const members = { parser, focus, usages, partlyShown: partlyShown.get(file) };
    const result =
      edit.kind === 'lines' ? replaceLines(text, edit.search, edit.replace) : applyCode(text, edit.code, members);
    if (result === undefined) continue;
    draft.set(file, result);
    return true;
  }
  if (edit.kind === 'code') return false;
  const firstLine = edit.search.trim().split('\n')[0];
  throw new RefusedEdit(`The SEARCH part that starts with "${firstLine}" is not in the code. Copy it exactly.`);
}

function applyCode(text: string, code: string, context: MemberContext): string | undefined {
  const holdsOnlyImports = /^(\s*import .*;)+$/.test(code);
  const result = holdsOnlyImports ? text : (replaceFile(text, code, context) ?? replaceMembers(text, code, context));
  return result && withImportsOf(result, code);
}

/** The files that an edit may mean, the likeliest first. */
function filesFor(draft: Draft, edit: Edit, { parser, scope }: EditContext): string[] {
  const files = [...draft.keys()];
  const written = edit.file?.replaceAll('\\', '/').replace(/^\.\//, '');
  const outside = (name: string): RefusedEdit =>
    new RefusedEdit(`${name} may not be edited. Only these files may: ${files.join(', ')}.`);
  const isForeign = (type: string): boolean =>
    scope.declaresType(type) && ![...draft.values()].flatMap(typeNamesIn).includes(type);
  const foreignType =
    edit.kind === 'code' && declarationsIn(edit.code).find(({ type }) => type && isForeign(type.name))?.type;
  if (foreignType) throw outside(foreignType.name);
  if (written) {
    const named = files.includes(written) ? [written] : files.filter((file) => file.endsWith(`/${written}`));
    if (named.length > 0) return named;
    throw outside(written);
  }
  if (edit.kind === 'lines') return files;
  const declared = outlineOf(parser, `class Fragment {\n${edit.code.replace(/^\s*(import|package) .*/gm, '')}\n}`);
  const likeness = (file: string): number => {
    const { types, methods } = outlineOf(parser, draft.get(file)!);
    const sameTypes = types.filter(({ name }) => declared.types.some((type) => type.name === `Fragment.${name}`));
    const sameNames = declared.methods.filter(({ simpleName }) =>
      methods.some((other) => other.simpleName === simpleName),
    );
    return 100 * sameTypes.length + sameNames.length;
  };
  return files.sort((a, b) => likeness(b) - likeness(a));
}

function inspect(before: Draft, after: Draft, parser: JavaParser): void {
  for (const [file, text] of after) {
    const old = before.get(file)!;
    if (text === old) continue;
    if ((text.match(ELISION) ?? []).some((comment) => !old.includes(comment.trim()))) {
      throw new RefusedEdit('A comment stands in for code that was left out. Write the whole method.');
    }
    // Mending one error can uncover the next, so in a broken file only a rising count is refused here.
    const faults = addedSyntaxFaults(parser, old, text);
    if (faults.length > 0 && syntaxFaults(parser, text).length > syntaxFaults(parser, old).length) {
      throw new RefusedEdit(`With this edit, ${describeFaults(file, faults)}`);
    }
  }
  if (!differsInEssence(before, after)) {
    throw new RefusedEdit('The code is the same as before, so the bug is still there.');
  }
}
