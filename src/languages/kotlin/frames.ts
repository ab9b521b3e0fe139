import type { MethodOutline } from '../../facts/outline';
import { spansLine, type CompiledFrame, type DeclaringFile, type FrameNames, type Place } from '../jvm/frames';

const COMPOSE_LAMBDAS = /^ComposableSingletons\$/;
/** One file's part of a facade that several share: `Freight__SeaFreightKt`. */
const MULTIFILE_PART = /__\w+Kt$/;
/** What the compiler calls the code of constructors, `init` blocks and property initializers, and its lambdas. */
const INITIALIZATION = /^(?:<(?:cl)?init>|_(?:cl)?init_|constructor[-_]impl|special|lambda[-_]\d+|\d+)$/;
/** A delegate's lambda, and a function that takes, returns or belongs to a value class. */
const SUFFIX = /(?:_delegate|[-_]impl|-[\w-]{7}|_(?![a-z]{7})[\w-]{7})$/;

export const kotlinFrames: FrameNames = {
  declaringTypes: (typeName) => partsOfClass(typeName).slice(0, 1),
  placesOf,
  placesCalled(name, named) {
    const properties = propertyNamesOf(name).flatMap((property) => named(property).filter(isProperty));
    return [...named(name), ...properties];
  },
  typesWrittenAs: (typeName) => [typeName, `${typeName}.Companion`],
  isLineTelling({ typeName, methodName, line = 0 }, { types }) {
    // Inlined code has the lines of the inline function, or lines that count on from the end of the file.
    if (typeName.includes('$$inlined') || types.every(({ endLine }) => endLine < line)) return false;
    // The constructor that fills in default arguments may have the last line of its class.
    return methodName !== '<init>' || !types.some(({ startLine, endLine }) => startLine < line && endLine === line);
  },
  convertedFrom: 'Java',
};

function partsOfClass(typeName: string): string[] {
  const [outer = '', ...nested] = typeName.replace(COMPOSE_LAMBDAS, '').split(/[$.]/);
  return [outer.replace(MULTIFILE_PART, ''), ...nested.filter((part) => part && part !== 'DefaultImpls')];
}

/**
 * After its declared class, a frame spells the way to its code: `Cart$load$1.invokeSuspend`, `Cart.load$lambda$0`,
 * `Cart.load$default`, `Cart.load$app_release`. The first name on that way is the member that holds the code.
 */
function placesOf<Member extends Place>(frame: CompiledFrame, file: DeclaringFile<Member>): Member[] {
  const atLine = ({ outline }: Place): boolean => spansLine(outline, frame.line);
  if (COMPOSE_LAMBDAS.test(frame.typeName)) return file.methods.filter(atLine);
  const parts = partsOfClass(frame.typeName);
  const isDeclared = (length: number): boolean =>
    file.types.some(({ name }) => name === parts.slice(0, length).join('.'));
  const depth = parts.findLastIndex((_, index) => isDeclared(index + 1)) + 1;
  const typeName = parts.slice(0, depth).join('.');
  const [member = '', ...inner] = [...parts.slice(depth), ...frame.methodName.split('$')];

  const own = file.methods.filter(({ outline }) => outline.typeName === typeName);
  // A companion's fields and static functions are compiled into its class.
  const ofCompanions = file.methods.filter(
    ({ outline }) => outline.isStatic && outline.typeName.replace(/\.\w+$/, '') === typeName,
  );
  const holders = INITIALIZATION.test(member === 'lambda' ? (inner[0] ?? '') : member)
    ? [...own, ...ofCompanions.filter((place) => !frame.line || atLine(place))].filter(
        ({ outline }) => outline.kind !== 'method',
      )
    : membersCalled(member, own, ofCompanions);
  const nested = file.methods.filter(
    (place) =>
      inner.some((name) => isCompiledAs(place.outline, name)) &&
      holders.some(({ outline }) => outline.start < place.outline.start && place.outline.end <= outline.end),
  );
  return nested.length > 0 && (nested.some(atLine) || !holders.some(atLine)) ? nested : holders;
}

function membersCalled<Member extends Place>(compiled: string, own: Member[], ofCompanions: Member[]): Member[] {
  const called = (places: Member[]): Member[] => places.filter(({ outline }) => isCompiledAs(outline, compiled));
  return called(own).length > 0 ? called(own) : called(ofCompanions);
}

function isCompiledAs(outline: MethodOutline, compiled: string): boolean {
  // In the name of a lambda, an underscore stands for each character that Java does not allow.
  const names = [outline.simpleName, outline.simpleName.replace(/[^\p{L}\p{N}]/gu, '_'), ...(outline.jvmNames ?? [])];
  return [compiled, compiled.replace(SUFFIX, '')].some(
    (name) => names.includes(name) || (isProperty({ outline }) && propertyNamesOf(name).includes(outline.simpleName)),
  );
}

function isProperty({ outline }: Place): boolean {
  return outline.kind === 'field';
}

/** The properties whose accessor has this name: `getTotal`, `setEmpty` for `isEmpty`, and `_get_total_` in a lambda's. */
function propertyNamesOf(accessor: string): string[] {
  const [, inLambda, rest = ''] = /^(?:_[gs]et_(\w+)_|[gs]et(\P{Ll}.*))$/u.exec(accessor) ?? [];
  if (inLambda) return [inLambda];
  return rest ? [...new Set([rest.charAt(0).toLowerCase() + rest.slice(1), rest, `is${rest}`])] : [];
}
