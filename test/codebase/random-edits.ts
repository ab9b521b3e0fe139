import fc from 'fast-check';

export type Edit =
  | { kind: 'write'; file: string; text: string }
  | { kind: 'delete' | 'shift'; file: string }
  | { kind: 'rename'; file: string; to: string };

// Few names, so that the classes keep hiding, overloading, overriding and duplicating one another.
const typeName = fc.constantFrom('A', 'B', 'C', 'D');
const packageName = fc.constantFrom('p', 'p', 'p', 'q');
const moduleName = fc.constantFrom('one', 'one', 'one', 'two');
const methodName = fc.constantFrom('go', 'get');

function template(parts: TemplateStringsArray, ...values: fc.Arbitrary<string>[]) {
  return fc.tuple(...values).map((chosen) => String.raw({ raw: parts }, ...chosen));
}
const optional = (text: fc.Arbitrary<string>) => fc.oneof(fc.constant(''), text);
const lines = (line: fc.Arbitrary<string>) =>
  fc.array(line, { minLength: 1, maxLength: 4 }).map((all) => all.join('\n'));

const call = template`${methodName}(${fc.constantFrom('', '1', 'this')})`;
const statement = fc.oneof(
  template`${call};`,
  template`super.${call};`,
  template`next.${call}.${call};`,
  template`new ${typeName}().${call};`,
  template`((${typeName}) next).next = next;`,
  template`Runnable task = ${typeName}::new;`,
  template`new ${typeName}() { public A go() { return ${call}; } };`,
);
const parameter = fc.oneof(fc.constantFrom('', '', 'int x', 'long x', 'Object x'), template`${typeName} x`);
const member = fc.oneof(
  { weight: 5, arbitrary: template`public ${typeName} ${methodName}(${parameter}) {\n${lines(statement)}\n}` },
  { weight: 2, arbitrary: template`public ${typeName} next;` },
  { weight: 1, arbitrary: template`public static class ${typeName} { public void go() {} }` },
);

const pathOf = (module: string, inPackage: string, name: string) => `${module}/src/main/java/${inPackage}/${name}.java`;
const file = fc.tuple(moduleName, packageName, typeName).map((place) => pathOf(...place));

function source(module: string, inPackage: string, name: string) {
  const imports = optional(template`import ${packageName}.${fc.oneof(typeName, fc.constant('*'))};`);
  const supertypes = template`${optional(template`extends ${typeName}`)} ${optional(fc.constant('implements p.Task'))}`;
  return fc.tuple(imports, supertypes, lines(member)).map(([imports, supertypes, members]) => ({
    kind: 'write' as const,
    file: pathOf(module, inPackage, name),
    text: `package ${inPackage};\n${imports}\npublic class ${name} ${supertypes} {\n${members}\n}`,
  }));
}

const edit: fc.Arbitrary<Edit> = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(moduleName, packageName, typeName).chain((place) => source(...place)) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom('delete' as const, 'shift' as const), file }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('rename' as const), file, to: file }) },
);

/** After each edit the editor reports a save, a search looks at everything, or the process starts anew. */
export const editSeries = fc.array(
  fc.record({ edit, then: fc.constantFrom('save', 'save', 'save', 'search', 'reopen') }),
  { minLength: 4, maxLength: 14 },
);

export const FIRST_FILES = Object.fromEntries([
  [pathOf('one', 'p', 'Task'), 'package p;\npublic interface Task { Object go(); }'],
  ...['A', 'B', 'C', 'D'].map((name, seed) => {
    const [{ file, text }] = fc.sample(source('one', 'p', name), { seed, numRuns: 1, unbiased: true });
    return [file, text];
  }),
]);
