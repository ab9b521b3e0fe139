import { typeNamesIn } from '../file-syntax';
import { withImportsOf } from './imports';
import { replaceSpan } from './indentation';
import { countWord } from './lines';
import type { FileContext } from './replace-method';

/** A rewrite that is much shorter than the file has left something out. */
const LEAST_SHARE_KEPT = 0.6;
const FIRST_DECLARATION = /^(?![ \t]*(?:import|package|@file)\b)[ \t]*\S/m;
/** The name in a line that opens a method, which the parser may have lost. */
const OPENED = /(?<=^[ \t]*\w.*[\w>\]] +)(?!if\b)[\w$]+(?= *\(.*\{ *$)/gm;

/** The fallback for a file too broken to find methods in. Undefined unless `code` is all of it, written anew. */
export function replaceFile(text: string, code: string, { syntax, partlyShown }: FileContext): string | undefined {
  const { types, methods, syntaxErrorLines } = syntax.outline(text);
  if (syntaxErrorLines.length === 0 || partlyShown) return undefined;
  const [masked, typeNames] = [syntax.mask(text), typeNamesIn(syntax, text)];
  const names = [
    ...typeNames,
    ...types.flatMap(({ fields }) => fields),
    ...methods.map(({ simpleName }) => simpleName),
    ...(masked.match(OPENED) ?? []),
  ];
  const declaresItsType = typeNamesIn(syntax, code).some((name) => countWord(text, name) > 0);
  const isComplete =
    (declaresItsType || (typeNames.length === 0 && methods.length > 0)) &&
    names.every((name) => countWord(text, name) === 0 || countWord(code, name) > 0) &&
    syntax.essence(code).length >= LEAST_SHARE_KEPT * syntax.essence(text).length;
  if (!isComplete) return undefined;

  // Models drop licence headers, packages and imports, so those stay unless the fault is among them.
  const [start, codeStart] = [
    Math.max(0, masked.search(FIRST_DECLARATION)),
    syntax.mask(code).search(FIRST_DECLARATION),
  ];
  const end = text.trimEnd().length;
  const isHeadBroken = syntax.outline(text.slice(0, start)).syntaxErrorLines.length > 0;
  if (isHeadBroken) return replaceSpan(text, { start: 0, end }, code, syntax);
  return withImportsOf(replaceSpan(text, { start, end }, code.slice(codeStart), syntax), code);
}
