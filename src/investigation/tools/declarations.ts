import type { Codebase, IndexedMethod, IndexedType } from '../../codebase/codebase';
import { lastSegment } from '../../codebase/text/content-fields';
import { linesOf } from './get-code-segment';

const COMMENT_OR_ANNOTATION = /^\s*(\/[/*]|\*|@[\w.:]+(\(.*\))?\s*$)/;
const MOST_DECLARATION_LINES = 3;

export function typeOf(method: IndexedMethod, codebase: Codebase): IndexedType | undefined {
  const file = codebase.files[method.fileOrdinal]!;
  const type = file.types.find(({ name }) => name === method.outline.typeName);
  return type && { file, type };
}

/** A type and all that it inherits from, nearest first. */
export function lineageOf(type: IndexedType, codebase: Codebase): IndexedType[] {
  const found = new Map([[type.type, type]]);
  for (const each of found.values()) {
    for (const parent of codebase.supertypesOf(each)) found.set(parent.type, parent);
  }
  return [...found.values()];
}

export function simpleNameOf({ type }: IndexedType): string {
  return lastSegment(type.name);
}

export function wordsIn(code: string): string[] {
  return code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

/** The declarations of those fields within a method's reach that `words` name, in the order of `words`. */
export async function fieldsNamed(words: string[], method: IndexedMethod, codebase: Codebase): Promise<string[]> {
  const own = typeOf(method, codebase);
  if (!own) return [];
  const { file } = own;
  const around = file.types.filter(
    ({ startLine, endLine }) => startLine <= method.startLine && method.endLine <= endLine,
  );
  const scopes = [own, ...around.toReversed().map((type) => ({ file, type }))].flatMap((type) =>
    lineageOf(type, codebase),
  );
  const declarations = await Promise.all(
    [...new Set(words)].map((word) => {
      const owner = scopes.find(({ type }) => type.fields.includes(word));
      return owner && declarationIn(owner, word, codebase);
    }),
  );
  return [...new Set(declarations.flatMap((declaration) => declaration ?? []))];
}

/** The first line of a type that has `name` outside its functions, with the lines that the statement goes on over. */
export async function declarationIn(
  { file, type }: IndexedType,
  name: string,
  codebase: Codebase,
): Promise<string | undefined> {
  const functions = file.methods.filter(
    ({ outline }) => outline.kind === 'method' && outline.startLine > type.startLine,
  );
  const lines = linesOf(await codebase.text(file.file), 1).filter(
    ({ number, text }) => number >= type.startLine && number <= type.endLine && !COMMENT_OR_ANNOTATION.test(text),
  );
  const isOutside = (line: number): boolean =>
    !functions.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const start = lines.findIndex(
    ({ number, text }) => text.includes(name) && wordsIn(text).includes(name) && isOutside(number),
  );
  if (start < 0) return undefined;
  const depth = lines[start]!.text.search(/\S/);
  const statement = lines.slice(start, start + MOST_DECLARATION_LINES).map(({ text }) => text);
  const next = statement.findIndex(
    (text, place) => place > 0 && (text.search(/\S/) <= depth || /[;{]$/.test(statement[place - 1]!)),
  );
  return statement
    .slice(0, next < 0 ? undefined : next)
    .map((text) => text.trim())
    .join(' ');
}
