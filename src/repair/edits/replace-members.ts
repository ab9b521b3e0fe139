import type { MethodOutline } from '../../java/outline';
import type { JavaParser } from '../../java/syntax/parser';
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
  type Span,
} from './java-text';
import { RefusedEdit } from './refused-edit';

export interface MemberContext {
  parser: JavaParser;
  /** The keys of the methods that the model did not see whole, and so may not replace. Absent if it saw all the file. */
  partlyShown?: readonly string[];
  /** The keys of the methods under suspicion, which win where a name is ambiguous. */
  focus: readonly string[];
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
  const outline = outlineOf(context.parser, text);
  const typeNames = outline.types.map(({ name }) => lastSegment(name));
  const members = membersOf(code, context.parser, (name) => typeNames.includes(name));
  // Without a method beside it, `int count = 0;` is a quoted statement and not a field.
  const holdsMethod = members.some(({ method }) => method);
  const real = members.filter(
    (member) => !member.field || holdsMethod || /\b(private|public|static)\s/.test(member.code),
  );

  let result: string | undefined;
  const additions: Member[] = [];
  for (const member of real) {
    const replaced = replaceMember(result ?? text, member, context);
    if (replaced !== undefined) result = replaced;
    else if (isWanted(member, context.usages, typeNames)) additions.push(member);
  }
  // In a broken file a method may only seem to be new, because the parser lost it.
  if (result === undefined && outline.syntaxErrorLines.length > 0) return undefined;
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
      const header = { ...member, code: code.slice(start, type.body.start) };
      return [header, ...membersOf(code, parser, isKnown, type.body, type.name)];
    }
    const { methods, syntaxErrorLines } = outlineOf(parser, `class Fragment {\n${member.code}\n}`);
    const method = type || field ? undefined : methods.find(({ kind, hasBody }) => kind !== 'field' && hasBody);
    return [{ ...member, method, parses: syntaxErrorLines.length === 0 }];
  });
}

function replaceMember(text: string, member: Member, context: MemberContext): string | undefined {
  if (member.method) return replaceMethod(text, member, member.method, context);
  const { type, field, owner, code } = member;
  const old = allDeclarationsIn(text).find((other) =>
    type ? other.type?.name === type.name : field && other.field === field && (!owner || other.owner === owner),
  );
  if (!old) return undefined;
  if (old.type && !/\b(extends|implements)\b/.test(code)) return text;
  const span = { start: old.start, end: old.type?.body.start ?? old.end };
  return essenceOf(text.slice(span.start, span.end)) === essenceOf(code) ? text : replaceSpan(text, span, code);
}

function replaceMethod(
  text: string,
  member: Member,
  method: MethodOutline,
  context: MemberContext,
): string | undefined {
  const { methods, syntaxErrorLines } = outlineOf(context.parser, text);
  const old = findCounterpart(methods, method, member.owner, context.focus);
  if (!old) return undefined;
  const oldCode = text.slice(old.start, old.end);
  if (essenceOf(oldCode) === essenceOf(member.code) && syntaxErrorLines.length === 0) return text;
  if (context.partlyShown?.includes(old.key)) {
    throw new RefusedEdit(`You have not seen all of ${old.signature}. Change its lines with SEARCH and REPLACE.`);
  }
  // Dropping `@Override` or `@Transactional` is an oversight far more often than a fix.
  const annotations = member.code.trimStart().startsWith('@') ? '' : (/^(@.*\n[ \t]*)*/.exec(oldCode)?.[0] ?? '');
  const start =
    old.start +
    (/^(public|protected|private|static|\w+[ <[])/.test(oldCode.slice(annotations.length)) ? annotations.length : 0);
  const ends = syntaxErrorLines.length > 0 ? possibleEnds(text, old) : [old.end];
  const errorCount = (candidate: string): number => outlineOf(context.parser, candidate).syntaxErrorLines.length;
  return ends
    .map((end) => replaceSpan(text, { start, end }, member.code))
    .sort((a, b) => errorCount(a) - errorCount(b))[0];
}

function findCounterpart(
  methods: MethodOutline[],
  method: MethodOutline,
  owner: string | undefined,
  focus: readonly string[],
): MethodOutline | undefined {
  const writtenName = ({ signature }: MethodOutline): string => signature.split('(')[0]!;
  const namesakes = methods.filter((other) => other.kind === method.kind && writtenName(other) === writtenName(method));
  const owned = namesakes.filter(
    ({ typeName, enclosing }) => !owner || enclosing !== undefined || lastSegment(typeName) === owner,
  );
  const preferences = [
    (other: MethodOutline) => String(other.parameterTypes) === String(method.parameterTypes),
    (other: MethodOutline) => lastSegment(other.typeName) === owner,
    (other: MethodOutline) => focus.includes(other.key),
  ];
  const best = preferences.reduce((rest, preferred) => (rest.some(preferred) ? rest.filter(preferred) : rest), owned);
  if (best.length > 1) {
    throw new RefusedEdit(`Several methods are called ${writtenName(method)}. Use SEARCH and REPLACE to change one.`);
  }
  return best[0];
}

/** With a brace too few or too many, the parser's end of a method is wrong, and its indentation knows better. */
function possibleEnds(text: string, { start, end }: MethodOutline): number[] {
  const margin = indentationOf(text.slice(lineStartAt(text, start)));
  const body = text.indexOf('{', start);
  const boundary = new RegExp(
    `\\n${margin}\\}|(?=\\s*\\n${margin}(?:public |protected |private |static |@|/\\*\\*))|(?=\\s*\\n\\}\\s*$)`,
  );
  const found = boundary.exec(text.slice(body));
  const byIndentation = found ? [body + found.index + found[0].length] : [];
  const swallowsNext = new RegExp(`\\n${margin}[\\w@<].*\\)[\\w\\s,]*\\{`).test(text.slice(body, end));
  return swallowsNext && found ? byIndentation : [...byIndentation, end];
}

/** Keeps out the `main` methods and demonstration classes that small models like to append. */
function isWanted({ method, field, type, code, parses }: Member, usages: string, typeNames: string[]): boolean {
  const name = type?.name ?? field ?? method?.signature.split('(')[0];
  if (!parses || !name || name === 'main' || (method?.kind === 'constructor' && !typeNames.includes(name)))
    return false;
  return code.includes('@Override') || countWord(usages, name) > countWord(code, name);
}

function addMember(text: string, member: Member, { parser, focus }: MemberContext): string | undefined {
  const suspect = outlineOf(parser, text).methods.find(({ key }) => focus.includes(key));
  const types = allDeclarationsIn(text).filter(({ type }) => type);
  const ownerName = member.owner ?? (suspect && lastSegment(suspect.typeName));
  const owner = types.find(({ type }) => type?.name === ownerName) ?? types[0];
  if (!owner?.type) return undefined;
  const siblings = declarationsIn(text, owner.type.body);
  const previous = member.field ? siblings.findLast(({ field }) => field) : siblings.at(-1);
  const position = previous?.end ?? owner.type.body.start;
  const trailingComment = /^[ \t]*\/\/.*/.exec(text.slice(position))?.[0] ?? '';
  const margin = indentationOf(text.slice(lineStartAt(text, owner.start))) + indentationStep(text);
  return insertLines(text, position + trailingComment.length, (member.field ? '' : '\n') + member.documented, margin);
}

function lastSegment(typeName: string): string {
  return typeName.slice(typeName.lastIndexOf('.') + 1);
}
