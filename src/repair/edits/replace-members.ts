import type { MethodOutline } from '../../facts/outline';
import { typeNamesIn, withNested } from '../file-syntax';
import { addMember, isWanted } from './add-member';
import { wordsOf } from './lines';
import { replaceSpan } from './indentation';
import { type FileContext, replaceMethod, startOfReplaced } from './replace-method';
import { type Member, readMembers } from './written-members';

export interface MemberContext extends FileContext {
  /** All code in play, in which a new member must be used. */
  usages: string;
}

/** No local variable has one of these. */
const MEMBER_MODIFIER = /\b(private|protected|internal|public|static|const|override)\s/;

/** Replaces the methods and fields that `code` declares anew, and adds those that are new. Undefined if it holds none. */
export function replaceMembers(text: string, code: string, context: MemberContext): string | undefined {
  const { syntax } = context;
  const typeNames = typeNamesIn(syntax, text);
  // A model often wraps its methods in their class and leaves the others out, so a known class is never replaced whole.
  const opened = (member: Member): Member[] =>
    member.kind === 'type' && typeNames.includes(member.name) ? [member, ...member.members.flatMap(opened)] : [member];
  const members = readMembers(code, syntax).flatMap(opened);
  const { methods: places, syntaxErrorLines } = syntax.outline(text);
  // By itself, `int count = 0;` is a quoted statement and not a field.
  const isQuote = ({ kind, name, owner, code }: Member): boolean =>
    kind === 'field' &&
    !owner &&
    !members.some(({ method }) => method) &&
    !MEMBER_MODIFIER.test(code) &&
    !places.some((place) => place.kind === 'field' && place.simpleName === name);

  let result: string | undefined;
  const additions: Member[] = [];
  for (const member of members.filter((member) => !isQuote(member))) {
    const { method } = member;
    const replaced = method
      ? replaceMethod(result ?? text, { ...member, method, isOverloaded: isOverloaded(method, members) }, context)
      : replaceFieldOrHeader(result ?? text, member, context);
    if (replaced !== undefined) result = replaced;
    else if (isWanted(member, typeNames, context)) additions.push(member);
  }
  // In a broken file a method may only seem to be new, because the parser lost it.
  if (result === undefined && syntaxErrorLines.length > 0) return undefined;
  for (const member of additions) result = addMember(result ?? text, member, context);
  return result;
}

function isOverloaded({ simpleName, parameterTypes }: MethodOutline, members: Member[]): boolean {
  return members.some(
    ({ method }) => method?.simpleName === simpleName && String(method.parameterTypes) !== String(parameterTypes),
  );
}

function replaceFieldOrHeader(text: string, member: Member, context: MemberContext): string | undefined {
  const { syntax, focus } = context;
  const { kind, name, owner } = member;
  const namesakes = withNested(syntax.declarations(text)).filter(
    (other) =>
      name && other.kind === kind && other.name === name && (!owner || kind === 'type' || other.owner === owner),
  );
  const suspected = syntax.outline(text).methods.filter(({ key }) => focus.includes(key));
  const old = namesakes.find(({ start }) => suspected.some((place) => place.start === start)) ?? namesakes[0];
  if (!old) return undefined;
  // Only the part before the brace is a header, and a type may have no body.
  const withoutBrace = (header: string): string => header.replace(/\s*\{$/, '');
  const code = kind === 'type' ? withoutBrace(member.header) : member.code;
  const oldCode =
    kind === 'type' ? withoutBrace(text.slice(old.start, old.bodyStart ?? old.end)) : text.slice(old.start, old.end);
  if (syntax.essence(oldCode) === syntax.essence(code)) return text;
  if (kind === 'type' && !saysMore(syntax.mask(code), oldCode, name)) return text;
  const span = { start: startOfReplaced(text, old.start, code, syntax), end: old.start + oldCode.length };
  return replaceSpan(text, span, code, syntax);
}

/** A header round a method is often shortened, so it counts only if it has a word after its name that the old lacks. */
function saysMore(header: string, old: string, name: string): boolean {
  const [words, known] = [wordsOf(header), wordsOf(old)];
  return words.includes(name) && words.slice(words.indexOf(name)).some((word) => !known.includes(word));
}
