import type { MethodOutline } from '../../facts/outline';
import { type FileSyntax, withNested } from '../file-syntax';
import { possibleEnds, startsLike } from './broken-code';
import { replaceSpan } from './indentation';
import { RefusedEdit } from './refused-edit';
import { WRAPPER } from './written-members';

export interface FileContext {
  syntax: FileSyntax;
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

const ANNOTATIONS = /^(@[\w.:]+(\s*\(([^()]|\([^()]*\))*\))?\s+)*/;

/** Undefined if the file has no method that the written one is a new version of. */
export function replaceMethod(text: string, written: WrittenMethod, context: FileContext): string | undefined {
  const { syntax, partlyShown } = context;
  const { methods, syntaxErrorLines } = syntax.outline(text);
  const isBroken = syntaxErrorLines.length > 0;
  // A constructor that is part of its class's header is changed with that.
  const headers = withNested(syntax.declarations(text)).filter(({ kind }) => kind === 'type');
  const isInHeader = ({ start }: MethodOutline): boolean =>
    headers.some((type) => type.start <= start && start < (type.bodyStart ?? type.end));
  const old = findCounterpart(
    methods.filter((method) => !isInHeader(method)),
    written,
    context.focus,
  );
  if (old && !isBroken && syntax.essence(text.slice(old.start, old.end)) === syntax.essence(written.code)) return text;
  if (old && partlyShown?.includes(old.key)) {
    throw new RefusedEdit(`You have not seen all of ${old.signature}. Change its lines with SEARCH and REPLACE.`);
  }
  const place = old ?? (isBroken && !partlyShown ? findLost(text, written, syntax) : undefined);
  if (!place) return undefined;

  const start = startOfReplaced(text, place.start, written.code, syntax);
  const ends = old && !isBroken ? [old.end] : possibleEnds(syntax.mask(text), { start, end: old?.end });
  const errorCount = (candidate: string): number => syntax.outline(candidate).syntaxErrorLines.length;
  return ends
    .map((end) => replaceSpan(text, { start, end }, written.code, syntax))
    .sort((a, b) => errorCount(a) - errorCount(b))[0];
}

/** Dropping `@Override` or `@Transactional` is an oversight far more often than a fix, so the old annotations stay. */
export function startOfReplaced(text: string, start: number, code: string, syntax: FileSyntax): number {
  return code.trimStart().startsWith('@') ? start : start + ANNOTATIONS.exec(syntax.mask(text).slice(start))![0].length;
}

/** A constructor's is that of its class. */
export function writtenName({ kind, simpleName, signature }: MethodOutline): string {
  return kind === 'method' ? simpleName : signature.split('(')[0]!.replace(/^constructor$/, WRAPPER);
}

function findCounterpart(
  methods: MethodOutline[],
  { method, owner, isOverloaded }: WrittenMethod,
  focus: readonly string[],
): MethodOutline | undefined {
  const hasSameParameters = (other: MethodOutline): boolean =>
    String(other.parameterTypes) === String(method.parameterTypes);
  const hasSameOwner = (other: MethodOutline): boolean => other.typeName.split('.').at(-1) === owner;
  const namesakes = methods
    .filter((other) => other.kind === method.kind && [writtenName(other), WRAPPER].includes(writtenName(method)))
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

function findLost(
  text: string,
  { code, isOverloaded }: WrittenMethod,
  { mask }: FileSyntax,
): { start: number } | undefined {
  const [start, ...others] = startsLike(mask(text), mask(code));
  return start !== undefined && others.length === 0 && !isOverloaded ? { start } : undefined;
}
