import type { NotedCall, ResolvedDetails, TypeDetails, Value } from '../../facts/details';
import { NOTED_CALLS } from '../../facts/noted';
import { Folder } from './folder';
import type { Resolver } from './project';
import type { ClassSymbol } from './symbols/class-symbol';
import type { FileScope } from './symbols/file-scope';

/** Qualifies the names and folds the constants in a file's details, whatever its language. */
export function resolveDetails(
  { types, notedNames, notedCalls }: ResolvedDetails,
  file: FileScope,
  resolverOf: (file: string) => Resolver,
): ResolvedDetails {
  const classes = types.length + notedCalls.length > 0 ? byKey(file.classes) : new Map<string, ClassSymbol>();
  const folderAround = (key: string): Folder => new Folder(file, classAround(key, classes), resolverOf);
  return {
    types: types.map((type) => resolveType(type, folderAround(type.name))),
    notedNames,
    notedCalls: withoutNeedless(notedCalls.map((call) => resolveCall(call, folderAround(call.place)))),
  };
}

function byKey(classes: ClassSymbol[], into = new Map<string, ClassSymbol>()): Map<string, ClassSymbol> {
  for (const symbol of classes) {
    if (!into.has(symbol.declaration.key)) into.set(symbol.declaration.key, symbol);
    byKey(symbol.classes, into);
  }
  return into;
}

/** The innermost class, not counting local ones, that is the type or holds the place with this key. */
function classAround(key: string, classes: ReadonlyMap<string, ClassSymbol>): ClassSymbol | undefined {
  for (let end = key.length; end > 0; end--) {
    const around = /^[.$]?$/.test(key.charAt(end)) && classes.get(key.slice(0, end));
    if (around) return around;
  }
  return undefined;
}

function resolveType({ name, annotations, supertypes, fields, methods }: TypeDetails, folder: Folder): TypeDetails {
  return {
    name,
    annotations: folder.annotations(annotations),
    supertypes: supertypes.map((type) => folder.type(type)),
    fields: fields.map((field) => ({
      ...folder.variable(field),
      ...(field.value !== undefined && { value: folder.value(field.value) }),
    })),
    methods: methods.map(({ key, annotations, parameters, returns, defaultValue, returnedValues }) => ({
      key,
      annotations: folder.annotations(annotations),
      parameters: parameters.map((parameter) => folder.variable(parameter)),
      returns: folder.type(returns),
      ...(defaultValue !== undefined && { defaultValue: folder.value(defaultValue) }),
      ...(returnedValues && {
        returnedValues: returnedValues.map(({ value, line }) => ({ value: folder.value(value), line })),
      }),
    })),
  };
}

function resolveCall(call: NotedCall, folder: Folder): NotedCall {
  return {
    ...call,
    ...(call.receiverValue !== undefined && { receiverValue: folder.value(call.receiverValue) }),
    arguments: call.arguments.map((argument) => ({ ...argument, value: folder.value(argument.value) })),
  };
}

function meetsItsNeed(call: NotedCall): boolean {
  const need = NOTED_CALLS.get(call.name);
  if (need === 'with-text') return call.arguments.some(({ value }) => hasText(value));
  return need !== 'with-function' || call.arguments.some(({ lambda, method }) => lambda ?? method);
}

/** Those that are kept close ranks, and an enclosing call that is dropped gives way to the one around it. */
function withoutNeedless(calls: NotedCall[]): NotedCall[] {
  const kept = calls.filter(meetsItsNeed);
  const indexes = new Map(kept.map((call, index) => [call, index]));
  const follow = (call: NotedCall, link: 'enclosing' | 'chainedOn'): number | undefined => {
    let next = calls[call[link] ?? -1];
    while (next && !indexes.has(next)) next = calls[next[link] ?? -1];
    return next && indexes.get(next);
  };
  return kept.map((call) => ({ ...call, enclosing: follow(call, 'enclosing'), chainedOn: follow(call, 'chainedOn') }));
}

function hasText(value: Value): boolean {
  if (typeof value !== 'object') return typeof value === 'string';
  return Array.isArray(value) ? value.some(hasText) : value.kind === 'sum' && value.parts.some(hasText);
}
