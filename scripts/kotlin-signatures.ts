import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { unpackSources } from '../bench/maven';
import { loadParser } from '../src/codebase/parsers';
import { CONSTRUCTOR, Flag, INFERRED, lastSegment } from '../src/languages/jvm/declarations';
import type {
  ClassDeclaration,
  CompilationUnit,
  MethodDeclaration,
  TypeSyntax,
} from '../src/languages/jvm/declarations';
import { jdkClass } from '../src/languages/jvm/jdk';
import { particularsOf, Trait } from '../src/languages/kotlin/declarations';
import { kotlin } from '../src/languages/kotlin/kotlin';
import { BUILT_IN, memberKey } from '../src/languages/kotlin/symbols/library';

/*
 * Writes the public signatures of Kotlin's standard library and of its coroutines, read from their source jars.
 *
 *   node esbuild.mjs && npx tsx scripts/kotlin-signatures.ts
 */

const ARTIFACTS = [
  'org.jetbrains.kotlin:kotlin-stdlib:2.2.21',
  'org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2',
];
const LEFT_OUT = /\.(internal|js|native|contracts|experimental|functions|debug|scheduling|atomics|uuid)\b/;
/** Their hundreds of extensions never lead to a class of the project. */
const RARE_RECEIVER = /^(U(Byte|Short|Int|Long)(Array)?|(Short|Float|Double|Boolean|Long)Array)$/;
/** Overloaded by what their lambda returns. The one that is kept is made generic in that. */
const BY_LAMBDA_RESULT = /^(sum|max|min)Of(OrNull)?$/;

const PRIMITIVES = ['Boolean', 'Byte', 'Short', 'Int', 'Long', 'Float', 'Double', 'Char'];
const COLLECTIONS = ['Collection', 'List', 'Set', 'Map', 'Iterator', 'ListIterator'];
/** The classes that are the JVM's own at run time. */
const MAPPED: Record<string, TypeSyntax> = {
  ...Object.fromEntries([
    ...[...PRIMITIVES, 'String', 'CharSequence', 'Number', 'Throwable', 'Comparable', 'Enum', 'Iterable'].map(
      (name) => [name, `java.lang.${name}`],
    ),
    ...PRIMITIVES.map((name) => [`${name}Array`, ['[]', name.toLowerCase()]]),
    ...COLLECTIONS.flatMap((name) => [name, `Mutable${name}`].map((each) => [each, `java.util.${name}`])),
  ]),
  Any: 'java.lang.Object',
  Int: 'java.lang.Integer',
  Char: 'java.lang.Character',
  MutableIterable: 'java.lang.Iterable',
  Entry: 'java.util.Map.Entry',
  Array: '[]',
  Nothing: 'null',
};

const root = resolve(__dirname, '..');
const classes = new Map<string, ClassDeclaration>();
const members = new Map<string, Map<string, MethodDeclaration>>();

async function readUnits(): Promise<[string, CompilationUnit][]> {
  const folder = join(root, '.cache/kotlin-signatures');
  mkdirSync(folder, { recursive: true });
  const parser = await loadParser(root, kotlin);
  return ARTIFACTS.flatMap((artifact) => {
    const sources = join(folder, artifact.split(':')[1]!);
    unpackSources([artifact], [], sources, folder);
    return (readdirSync(sources, { recursive: true }) as string[])
      .sort()
      .filter((file) => file.endsWith('.kt') && statSync(join(sources, file)).isFile())
      .map((file) => parser.read(readFileSync(join(sources, file), 'utf8'), basename(file)).declarations)
      .filter(({ packageName }) => !LEFT_OUT.test(packageName))
      .map(({ packageName, unit }): [string, CompilationUnit] => [packageName, JSON.parse(unit)]);
  });
}

const isVisible = (flags: number): boolean => !(flags & (Flag.Private | Trait.Internal | Trait.Bridge));

/** Keeps what others can use, with imported names written in full. */
function publicPart(declaration: ClassDeclaration, qualify: (name: string) => string): ClassDeclaration {
  const type = (syntax: TypeSyntax): TypeSyntax =>
    typeof syntax === 'string' ? qualify(syntax) : [qualify(syntax[0]), ...syntax.slice(1).map(type)];
  const variables = (list: ClassDeclaration['typeParameters'] = []): ClassDeclaration['typeParameters'] =>
    list.map(([name, ...bounds]) => [name, ...bounds.filter((bound) => bound !== 'Any').map(type)]);
  const method = (written: MethodDeclaration): MethodDeclaration => {
    const [name, flags, parameters, returns, , typeParameters] = written;
    const names = particularsOf(written)?.names ?? [];
    const kept = (flags & ~(Trait.Expect | Trait.Actual)) | (flags & Flag.Protected ? 0 : Flag.Public);
    const result: MethodDeclaration = [
      name,
      kept,
      parameters.map(type),
      returns === INFERRED ? '' : type(returns),
      '',
      variables(typeParameters),
    ];
    return names.length > 1 || /[?*]/.test(names.join())
      ? [...(result as [string, number, TypeSyntax[], TypeSyntax, string, []]), '', { names }]
      : result;
  };
  return {
    ...declaration,
    key: '',
    flags: declaration.flags & ~Trait.Actual,
    typeParameters: variables(declaration.typeParameters),
    supertypes: declaration.supertypes.map(type),
    fields: declaration.fields
      .filter(([, flags]) => flags & Flag.Final)
      .map(([name, flags, syntax]) => [name, flags, syntax]),
    methods: declaration.methods.filter(([, flags]) => isVisible(flags)).map(method),
    classes: declaration.classes.filter(({ flags }) => isVisible(flags)).map((member) => publicPart(member, qualify)),
  };
}

function addMember(packageName: string, method: MethodDeclaration): void {
  const [name, flags, parameters, returns] = method;
  if (flags & Trait.Extension && RARE_RECEIVER.test(String(parameters[0]))) return;
  const lambda = parameters.at(-1);
  if (BY_LAMBDA_RESULT.test(name) && Array.isArray(lambda) && lambda[0] === '->1') {
    if (returns !== 'int' && returns !== 'R') return;
    if (returns === 'int') [lambda[2], method[3], method[5]] = ['R', 'R', [...(method[5] ?? []), ['R']]];
  }
  const key = memberKey(packageName, name);
  const overloads = members.get(key) ?? members.set(key, new Map()).get(key)!;
  const signature = JSON.stringify([flags & Trait.Extension, parameters]).replaceAll('Mutable', '');
  // Of an `expect` and its `actual`, only the first has the default values.
  if (!overloads.has(signature) || JSON.stringify(particularsOf(method) ?? '').includes('?'))
    overloads.set(signature, method);
}

/** A mapped class becomes an alias, its members extensions, and an array's constructors functions. */
function addMapped(packageName: string, declaration: ClassDeclaration, written: string): void {
  const { simpleName, typeParameters } = declaration;
  const applied = (head: TypeSyntax): TypeSyntax =>
    typeof head === 'string' && typeParameters.length > 0 ? [head, ...typeParameters.map(([name]) => name)] : head;
  const alias = {
    flags: Flag.Public | Flag.Alias,
    supertypes: [applied(MAPPED[simpleName]!)],
    methods: [],
    classes: [],
  };
  if (written === simpleName) classes.set(`${packageName}.${simpleName}`, { ...declaration, ...alias });
  for (const [name, , parameters, returns, , own = [], ...rest] of declaration.methods) {
    const variables = [...own, ...typeParameters.map(([variable]): [string] => [variable])];
    const self = applied(written);
    if (name !== CONSTRUCTOR) {
      addMember(BUILT_IN, [
        name,
        Flag.Public | Flag.Static | Trait.Extension,
        [self, ...parameters],
        returns,
        '',
        variables,
        ...rest,
      ]);
    } else if (simpleName.endsWith('Array')) {
      addMember(packageName, [simpleName, Flag.Public | Flag.Static, parameters, self, '', variables, ...rest]);
    }
  }
  const entry = declaration.classes.find((member) => member.simpleName === 'Entry');
  if (entry) addMapped(packageName, entry, 'Map.Entry');
}

function entryOf({
  simpleName,
  flags,
  typeParameters,
  supertypes,
  fields,
  methods,
  classes: inner,
}: ClassDeclaration): unknown[] {
  const trimmed = methods.map((method) =>
    method.length === 6 && method[5]?.length === 0 ? method.slice(0, 4) : method,
  );
  return [simpleName, flags, typeParameters, supertypes, fields, trimmed, inner.map(entryOf)];
}

async function main(): Promise<void> {
  const units = await readUnits();
  const known = new Set(units.flatMap(([name, unit]) => unit.classes.map(({ simpleName }) => `${name}.${simpleName}`)));
  for (const [packageName, { imports, classes: declarations }] of units) {
    const qualify = (name: string): string => {
      const [head = ''] = name.split('.');
      const isNear = [packageName, 'kotlin', 'kotlin.collections'].some((owner) => known.has(`${owner}.${head}`));
      const full = imports
        .map((imported) => (isNear ? imported : imported.replace(/\*$/, head)))
        .find((imported) => lastSegment(imported) === head && (known.has(imported) || jdkClass(imported)));
      return full ? full + name.slice(head.length) : name.replace('MutableMap.MutableEntry', 'Map.Entry');
    };
    for (const written of declarations.filter(({ flags }) => isVisible(flags))) {
      const declaration = publicPart(written, qualify);
      const { simpleName, flags, methods } = declaration;
      const name = `${packageName}.${simpleName}`;
      if (flags & Flag.Facade) for (const method of methods) addMember(packageName, method);
      else if (/^kotlin(\.collections)?$/.test(packageName) && simpleName in MAPPED)
        addMapped(packageName, declaration, simpleName);
      else if (!(flags & Trait.Expect && classes.has(name))) classes.set(name, declaration);
    }
  }
  for (const [key, overloads] of members) {
    const empty = { simpleName: '', key: '', typeParameters: [], supertypes: [], fields: [], classes: [] };
    classes.set(key, { ...empty, flags: Flag.Public | Flag.Facade, methods: [...overloads.values()] });
  }
  const rows = [...classes].map(
    ([key, declaration]) => `"${key}":"${JSON.stringify(entryOf(declaration)).replaceAll('"', "'")}"`,
  );
  writeFileSync(
    join(root, 'src/languages/kotlin/symbols/library.generated.json'),
    `{\n${rows.sort().join(',\n')}\n}\n`,
  );
}

void main();
