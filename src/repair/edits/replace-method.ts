import type { MethodOutline } from '../../facts/outline';
import type { JavaParser } from '../../languages/java/syntax/parser';
import { outlineOf } from '../syntax';
import { methodHeaders, possibleEnds } from './broken-code';
import { replaceSpan } from './indentation';
import { essenceOf, maskText, simpleNameOf } from './java-text';
import { RefusedEdit } from './refused-edit';

export interface FileContext {
  parser: JavaParser;
  /** The keys of the methods that the model did not see whole, and so may not replace. Absent if it saw all the file. */
  partlyShown?: readonly string[];
  /** The keys of the methods under suspicion, which win where a name is ambiguous. */
  focus: readonly string[];
}

export interface WrittenMethod {
  method: MethodOutline;
  code: string;
  /** The class that the model wrapped it in. */
  owner?: string;
  /** The reply has another method of this name, so other parameters mean an overload and not a changed signature. */
  isOverloaded: boolean;
}

const ANNOTATIONS = /^(@[\w.]+(\s*\(([^()]|\([^()]*\))*\))?\s+)*/;

/** Undefined if the file has no method that the written one is a new version of. */
export function replaceMethod(text: string, written: WrittenMethod, context: FileContext): string | undefined {
  const { parser, partlyShown } = context;
  const { methods, syntaxErrorLines } = outlineOf(parser, text);
  const isBroken = syntaxErrorLines.length > 0;
  const old = findCounterpart(methods, written, context.focus);
  if (old && !isBroken && essenceOf(text.slice(old.start, old.end)) === essenceOf(written.code)) return text;
  if (old && partlyShown?.includes(old.key)) {
    throw new RefusedEdit(`You have not seen all of ${old.signature}. Change its lines with SEARCH and REPLACE.`);
  }
  const place = old ?? (isBroken && !partlyShown ? findLost(text, written) : undefined);
  if (!place) return undefined;

  // Dropping `@Override` or `@Transactional` is an oversight far more often than a fix.
  const keepsAnnotations = !written.code.trimStart().startsWith('@');
  const start = place.start + (keepsAnnotations ? ANNOTATIONS.exec(maskText(text).slice(place.start))![0].length : 0);
  const ends = old && !isBroken ? [old.end] : possibleEnds(text, { start, end: old?.end });
  const errorCount = (candidate: string): number => outlineOf(parser, candidate).syntaxErrorLines.length;
  return ends
    .map((end) => replaceSpan(text, { start, end }, written.code))
    .sort((a, b) => errorCount(a) - errorCount(b))[0];
}

/** A constructor's is that of its class. */
export function writtenName({ signature }: MethodOutline): string {
  return signature.split('(')[0]!;
}

function findCounterpart(
  methods: MethodOutline[],
  { method, owner, isOverloaded }: WrittenMethod,
  focus: readonly string[],
): MethodOutline | undefined {
  const hasSameParameters = (other: MethodOutline): boolean =>
    String(other.parameterTypes) === String(method.parameterTypes);
  const hasSameOwner = (other: MethodOutline): boolean => simpleNameOf(other.typeName) === owner;
  const namesakes = methods
    .filter((other) => other.kind === method.kind && writtenName(other) === writtenName(method))
    .filter((other) => !owner || hasSameOwner(other) || other.enclosing !== undefined)
    .filter((other) => !isOverloaded || hasSameParameters(other));
  const best = [hasSameParameters, hasSameOwner, (other: MethodOutline) => focus.includes(other.key)].reduce(
    (rest, preferred) => (rest.some(preferred) ? rest.filter(preferred) : rest),
    namesakes,
  );
  if (best.length > 1) {
    throw new RefusedEdit(`Several methods are called ${writtenName(method)}. Use SEARCH and REPLACE to change one.`);
  }
  return best[0];
}

function findLost(text: string, { method, isOverloaded }: WrittenMethod): { start: number } | undefined {
  const headers = methodHeaders(text).filter(({ name }) => name === writtenName(method));
  return headers.length === 1 && !isOverloaded ? headers[0] : undefined;
}
