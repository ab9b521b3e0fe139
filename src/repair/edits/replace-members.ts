import type { MethodOutline } from '../../facts/outline';
import type { JavaParser } from '../../languages/java/syntax/parser';
import { outlineOf } from '../syntax';
import { indentationStep, insertLines, replaceSpan } from './indentation';
import {
  allDeclarationsIn,
  countWord,
  type Declaration,
  declarationsIn,
  essenceOf,
  indentationOf,
  lineStartAt,
  maskText,
  simpleNameOf,
  type Span,
  typeNamesIn,
} from './java-text';
import { type FileContext, replaceMethod, writtenName } from './replace-method';

export interface MemberContext extends FileContext {
  /** All code in play, in which a new member must be used. */
  usages: string;
}

interface Member extends Pick<Declaration, 'type' | 'field'> {
  owner?: string;
  method?: MethodOutline;
  parses: boolean;
  /** With the blanks before it on its line. */
  code: string;
  documented: string;
}

/** Replaces the methods and fields that `code` declares anew, and adds those that are new. Undefined if it holds none. */
export function replaceMembers(text: string, code: string, context: MemberContext): string | undefined {
  const typeNames = typeNamesIn(text);
  const members = membersOf(code, context.parser, (name) => typeNames.includes(name));
  // Without a method beside it, `int count = 0;` is a quoted statement and not a field.
  const holdsMethod = members.some(({ method }) => method);
  const real = members.filter(
    (member) => !member.field || holdsMethod || /\b(private|public|static)\s/.test(member.code),
  );

  let result: string | undefined;
  const additions: Member[] = [];
  for (const member of real) {
    const replaced = member.method
      ? replaceMethod(
          result ?? text,
          { ...member, method: member.method, isOverloaded: isOverloaded(member.method, members) },
          context,
        )
      : replaceFieldOrHeader(result ?? text, member);
    if (replaced !== undefined) result = replaced;
    else if (isWanted(member, context.usages, typeNames)) additions.push(member);
  }
  // In a broken file a method may only seem to be new, because the parser lost it.
  if (result === undefined && outlineOf(context.parser, text).syntaxErrorLines.length > 0) return undefined;
  for (const member of additions) result = addMember(result ?? text, member, context) ?? result;
  return result;
}

/** A model often wraps its methods in their class and leaves the others out, so a known class is never replaced whole. */
function membersOf(
  code: string,
  parser: JavaParser,
  isKnown: (type: string) => boolean,
  within?: Span,
  owner?: string,
): Member[] {
  return declarationsIn(code, within).flatMap(({ start, docStart, end, type, field }) => {
    const from = (offset: number): string =>
      indentationOf(code.slice(lineStartAt(code, offset))) + code.slice(offset, end);
    const member = { owner, type, field, parses: true, code: from(start), documented: from(docStart) };
    if (type && isKnown(type.name)) {
      const header = { ...member, parses: false, code: code.slice(start, type.body.start) };
      return [header, ...membersOf(code, parser, isKnown, type.body, type.name)];
    }
    const { methods, syntaxErrorLines } = outlineOf(parser, `class Fragment {\n${member.code}\n}`);
    const method = type || field ? undefined : methods.find(({ kind, hasBody }) => kind !== 'field' && hasBody);
    return [{ ...member, method, parses: syntaxErrorLines.length === 0 }];
  });
}

function isOverloaded({ simpleName, parameterTypes }: MethodOutline, members: Member[]): boolean {
  return members.some(
    ({ method }) => method?.simpleName === simpleName && String(method.parameterTypes) !== String(parameterTypes),
  );
}

function replaceFieldOrHeader(text: string, { type, field, owner, code }: Member): string | undefined {
  const old = allDeclarationsIn(text).find((other) =>
    type ? other.type?.name === type.name : field && other.field === field && (!owner || other.owner === owner),
  );
  if (!old) return undefined;
  if (old.type && !/\b(extends|implements)\b/.test(code)) return text;
  const span = { start: old.start, end: old.type?.body.start ?? old.end };
  return essenceOf(text.slice(span.start, span.end)) === essenceOf(code) ? text : replaceSpan(text, span, code);
}

/** Keeps out the `main` methods and demonstration classes that small models like to append. */
function isWanted({ method, field, type, owner, code, parses }: Member, usages: string, typeNames: string[]): boolean {
  const name = type?.name ?? field ?? (method && writtenName(method));
  if (!parses || !name || name === 'main') return false;
  if (method?.kind === 'constructor') return typeNames.includes(name);
  // A loose method that is only ever called on something else is that other class's, and a copy here would fix nothing.
  const uses = (text: string): number =>
    countWord(method && !owner ? text.replace(/(?<!this)\.\s*[\w$]+/g, '') : text, name);
  return code.includes('@Override') || uses(usages) > uses(maskText(code));
}

function addMember(text: string, member: Member, { parser, focus }: MemberContext): string | undefined {
  const suspect = outlineOf(parser, text).methods.find(({ key }) => focus.includes(key));
  const types = allDeclarationsIn(text).filter(({ type }) => type);
  const ownerName = member.owner ?? (suspect && simpleNameOf(suspect.typeName));
  const owner = types.find(({ type }) => type?.name === ownerName) ?? types[0];
  if (!owner?.type) return undefined;
  const siblings = declarationsIn(text, owner.type.body);
  const previous = member.field ? siblings.findLast(({ field }) => field) : siblings.at(-1);
  const position = previous?.end ?? owner.type.body.start;
  const trailingComment = /^[ \t]*\/\/.*/.exec(text.slice(position))?.[0] ?? '';
  const margin = indentationOf(text.slice(lineStartAt(text, owner.start))) + indentationStep(text);
  return insertLines(text, position + trailingComment.length, (member.field ? '' : '\n') + member.documented, margin);
}
