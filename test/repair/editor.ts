import { applyEdits } from '../../src/repair/edits/apply-edits';
import { readSpecialistReply } from '../../src/repair/edits/read-edits';
import type { FileSyntax } from '../../src/repair/file-syntax';

/** Gives the file after a reply's edits, or why they were refused. */
export function editorOf(file: string, syntax: FileSyntax) {
  return (text: string, reply: string, { focus = [] as string[], truncated = false } = {}) => {
    const original = new Map([[file, text]]);
    const files = [{ file, syntax, original: text, focus: focus.map((key) => ({ key, lineOffset: 0 })) }];
    const context = { scope: { files, original, declaresType: (name) => name === 'Cart' }, partlyShown: new Map() };
    const result = applyEdits(original, readSpecialistReply(reply, truncated).edits, context);
    return 'draft' in result ? result.draft.get(file) : result.problem;
  };
}

export const lines = (search: string, replace: string) =>
  `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE`;
