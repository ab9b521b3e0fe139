import { outlineOf } from '../syntax';
import { methodHeaders } from './broken-code';
import { withImportsOf } from './imports';
import { replaceSpan } from './indentation';
import { countWord, declarationsIn, essenceOf, maskText, simpleNameOf } from './java-text';
import type { FileContext } from './replace-method';

/** A rewrite that is much shorter than the file has left something out. */
const LEAST_SHARE_KEPT = 0.6;
const FIRST_TYPE = /^(?![ \t]*(?:import|package)\b)[ \t]*\S/m;

/** The fallback for a file too broken to find methods in. Undefined unless `code` is all of it, written anew. */
export function replaceFile(text: string, code: string, { parser, partlyShown }: FileContext): string | undefined {
  const { types, methods, syntaxErrorLines } = outlineOf(parser, text);
  if (syntaxErrorLines.length === 0 || partlyShown) return undefined;
  const names = [
    ...types.flatMap(({ name, fields }) => [simpleNameOf(name), ...fields]),
    ...methods.map(({ simpleName }) => simpleName),
    ...methodHeaders(text).map(({ name }) => name),
  ];
  const isComplete =
    declarationsIn(code).some(({ type }) => type && countWord(text, type.name) > 0) &&
    names.every((name) => /[<$]/.test(name) || countWord(code, name) > 0) &&
    essenceOf(code).length >= LEAST_SHARE_KEPT * essenceOf(text).length;
  if (!isComplete) return undefined;

  // Models drop licence headers, packages and imports, so those stay unless the fault is among them.
  const [start, codeStart] = [Math.max(0, maskText(text).search(FIRST_TYPE)), maskText(code).search(FIRST_TYPE)];
  const end = text.trimEnd().length;
  const isHeadBroken = outlineOf(parser, text.slice(0, start)).syntaxErrorLines.length > 0;
  if (isHeadBroken) return replaceSpan(text, { start: 0, end }, code);
  return withImportsOf(replaceSpan(text, { start, end }, code.slice(codeStart)), code);
}
