import type { Annotation, Value } from '../../facts/details';
import { simpleNameOf, type Type } from './members';
import { classesOf, textOf } from './values';

/** An annotation, whether it is written out or follows from a composed one. */
export interface Marking {
  /** A library's annotation has its simple name. */
  name: string;
  /** What is written in the source: this annotation, or the one that is composed of it. */
  written: Annotation;
  /** The qualified name, as far as it is known. */
  typeName: string;
  /** For an annotation of the workspace. */
  declaration?: Type;
  arguments: Record<string, Value>;
}

type Arguments = Record<string, Value>;

const verbs = ['Get', 'Post', 'Put', 'Delete', 'Patch'];
/** What libraries compose their own annotations of. All arguments pass through. */
const COMPOSED = new Map<string, [name: string, fixed?: Arguments]>([
  ...verbs.flatMap((verb): [string, [string, Arguments]][] => [
    [`${verb}Mapping`, ['RequestMapping', { method: verb.toUpperCase() }]],
    [`${verb}Exchange`, ['HttpExchange', { method: verb.toUpperCase() }]],
  ]),
  ['RestController', ['Controller']],
  ['RestControllerAdvice', ['ControllerAdvice']],
  ['SpringBootApplication', ['Configuration']],
  ['AutoConfiguration', ['Configuration']],
  ['TransactionalEventListener', ['EventListener']],
  ['ApplicationModuleListener', ['EventListener']],
  ...['Controller', 'ControllerAdvice', 'Configuration', 'Service', 'Repository'].map((name): [string, [string]] => [
    name,
    ['Component'],
  ]),
]);

/** The element that is another name for `value`. */
const VALUE_ALIASES: [annotation: RegExp, element: string][] = [
  [/Mapping$/, 'path'],
  [/Exchange$/, 'url'],
  [/^(Bean|FeignClient)$/, 'name'],
  [/^ConfigurationProperties$/, 'prefix'],
  [/EventListener$/, 'classes'],
  [/^WebServlet$/, 'urlPatterns'],
  [/^After(Returning|Throwing)$/, 'pointcut'],
];
const FRAMEWORK_PACKAGE = /^(org\.springframework|javax|jakarta)\./;

/** An annotation and all that it is composed of, with the values that `@AliasFor` hands on. */
export function expand(written: Annotation, declarationOf: (annotation: Annotation) => Type | undefined): Marking[] {
  const markings: Marking[] = [];
  const seen = new Set<Annotation>();
  const visit = (annotation: Annotation, handed: ReadonlyMap<string, Arguments>): void => {
    const { name: typeName } = annotation.type;
    if (seen.has(annotation)) return;
    seen.add(annotation);
    const declaration = declarationOf(annotation);
    const simpleName = simpleNameOf(annotation.type);
    const own = { ...withValue(simpleName, annotation.arguments), ...withValue(simpleName, handed.get(simpleName)) };
    // A project's own `@Service` is not Spring's.
    const name = declaration && !FRAMEWORK_PACKAGE.test(typeName) ? `own ${simpleName}` : simpleName;
    const { values, onward } = declaration ? bindElements(declaration, own, handed) : { values: own, onward: handed };
    markings.push({ name, written, typeName, declaration, arguments: values });
    for (const meta of declaration?.details?.annotations ?? []) visit(meta, onward);
    const [metaName, fixed] = (!declaration && COMPOSED.get(name)) || [];
    if (metaName) visit({ ...annotation, type: { name: metaName }, arguments: { ...own, ...fixed } }, handed);
  };
  visit(written, new Map());
  return markings;
}

/** Fills in defaults and aliases, and tells what the elements set in the annotations that the type is composed of. */
function bindElements(
  declaration: Type,
  given: Arguments,
  handed: ReadonlyMap<string, Arguments>,
): { values: Arguments; onward: Map<string, Arguments> } {
  const elements = elementsOf(declaration);
  const values: Arguments = {};
  const onward = new Map(handed);
  const hand = (target: string, element: string, value: Value): void =>
    void onward.set(target, { [element]: value, ...onward.get(target) });
  for (const { name, fallback, target, targetElement } of elements) {
    const twin = elements.find(
      (other) =>
        other.name in given &&
        (target ? other.target === target && other.targetElement === targetElement : other.name === targetElement),
    );
    const value = given[name] ?? (twin && given[twin.name]) ?? fallback;
    if (value === undefined || value === '' || (Array.isArray(value) && value.length === 0)) continue;
    values[name] = value;
    if (target) hand(target, targetElement, value);
    // Before Spring 7, an element also sets its namesake.
    else if (name !== 'value') {
      for (const meta of declaration.details?.annotations ?? []) hand(simpleNameOf(meta.type), name, value);
    }
  }
  return { values: { ...given, ...values }, onward };
}

interface Element {
  name: string;
  fallback?: Value;
  /** The annotation that `@AliasFor` names. */
  target?: string;
  targetElement: string;
}

function elementsOf({ details }: Type): Element[] {
  const members = [
    ...(details?.fields ?? []).map(({ name, annotations, value }) => ({ name, annotations, fallback: value })),
    ...(details?.methods ?? []).map(({ key, annotations, defaultValue }) => ({
      name: simpleNameOf({ name: key.replace(/\(.*/, '') }),
      annotations,
      fallback: defaultValue,
    })),
  ];
  return members.map(({ name, annotations, fallback }) => {
    const alias = annotations.find(({ type }) => simpleNameOf(type) === 'AliasFor')?.arguments ?? {};
    return {
      name,
      fallback,
      target: classesOf(alias.annotation).map(simpleNameOf)[0],
      targetElement: textOf(alias.attribute ?? alias.value) ?? name,
    };
  });
}

function withValue(annotation: string, written: Arguments = {}): Arguments {
  const alias = VALUE_ALIASES.find(([pattern]) => pattern.test(annotation))?.[1];
  return alias && alias in written ? { ...written, value: written[alias]! } : written;
}
