import { withNested } from '../file-syntax';
import { indentationStep, insertLines } from './indentation';
import { countWord, marginAt } from './lines';
import type { MemberContext } from './replace-members';
import { writtenName } from './replace-method';
import { type Member, WRAPPER } from './written-members';

/** Keeps out the `main` methods and demonstration classes that small models like to append. */
export function isWanted(member: Member, typeNames: string[], { usages, syntax }: MemberContext): boolean {
  const { method, owner, code, parses } = member;
  const name = method ? writtenName(method) : member.name;
  if (!parses || !name || name === 'main' || typeNames.includes(member.name)) return false;
  if (method?.kind === 'constructor') return [...typeNames, WRAPPER].includes(name);
  const own = syntax.mask(code);
  // A loose method that is only ever called on something else is that other class's, and a copy here would fix nothing.
  // An extension is declared the way it is called.
  const isLoose = method && !owner && !own.split('(')[0]!.endsWith(`.${name}`);
  const uses = (text: string): number => countWord(isLoose ? text.replace(/(?<!this)\.\s*[\w$]+/g, '') : text, name);
  return /^\s*(@Override\b|(\w+ )?override\b)/.test(own) || uses(usages) > uses(own);
}

/** Puts a member in the class that the model wrapped it in, or else beside the suspect. */
export function addMember(text: string, member: Member, { syntax, focus }: MemberContext): string {
  const top = syntax.declarations(text);
  const all = withNested(top);
  const suspect = syntax.outline(text).methods.find(({ key }) => focus.includes(key));
  const types = all.filter(({ kind }) => kind === 'type');
  const beside = suspect
    ? types.findLast(({ start, end }) => start <= suspect.start && suspect.end <= end)
    : types.find(() => top.every(({ kind }) => kind === 'type'));
  const owner = types.find(({ name }) => name === member.owner) ?? beside;
  if (owner && owner.bodyStart === undefined) {
    const withBody = `${text.slice(0, owner.end)} {\n${marginAt(text, owner.start)}}${text.slice(owner.end)}`;
    return insertLines(
      withBody,
      owner.end + 2,
      member.documented,
      marginAt(text, owner.start) + indentationStep(text),
      syntax,
    );
  }
  const field = member.kind === 'field' ? (owner?.members ?? top).findLast(({ kind }) => kind === 'field') : undefined;
  const lastLineEnd = text.slice(0, owner && owner.end - 1).trimEnd().length;
  const position = field?.end ?? (member.kind === 'field' ? owner?.bodyStart : undefined) ?? lastLineEnd;
  const trailingComment = /^[ \t]*\/\/.*/.exec(text.slice(position))?.[0] ?? '';
  const margin = owner ? marginAt(text, owner.start) + indentationStep(text) : '';
  const gap = field || position === owner?.bodyStart ? '' : '\n';
  return insertLines(text, position + trailingComment.length, gap + member.documented, margin, syntax);
}
