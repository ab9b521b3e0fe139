import { Flag, lastSegment, type ClassDeclaration, type CompilationUnit } from './declarations';
import type { Declarations } from './facts';
import { ANY_METHOD, methodDependency, presenceDependency } from './dependencies';

/** The names, as `dependsOn` lists them, that mean something else once a file's declarations are replaced. */
export function changedNames(before: Declarations | undefined, after: Declarations | undefined): string[] {
  if (!before || !after || before.packageName !== after.packageName) {
    // Whatever is in a file is reached through one of its top-level names.
    return [
      ...new Set([before, after].flatMap((side) => [side?.topLevelNames ?? [], side?.packageMembers ?? []].flat())),
    ];
  }
  if (before.unit === after.unit) return [];
  const old = meaningsIn(before);
  const current = meaningsIn(after);
  return [...new Set([...old.keys(), ...current.keys()])].filter((name) => old.get(name) !== current.get(name));
}

/** For each name, a text that differs whenever its meaning does. */
function meaningsIn(declarations: Declarations): Map<string, string> {
  const unit = JSON.parse(declarations.unit) as CompilationUnit;
  const imports = new Map<string, string>();
  for (const name of unit.imports) append(imports, lastSegment(name), name);
  for (const name of unit.staticImports) append(imports, lastSegment(name), `static ${name}`);
  for (const [alias, name] of Object.entries(unit.aliases ?? {})) append(imports, alias, name);
  const meanings = new Map<string, string>();

  function visit({ simpleName, key, flags, typeParameters, supertypes, ...members }: ClassDeclaration): void {
    const describe = (syntax: unknown): string => {
      const text = JSON.stringify(syntax);
      // Only the imports of the words in a declaration bear on it.
      return (
        key +
        text +
        text
          .split(/[".]/)
          .map((word) => imports.get(word) ?? '')
          .join('')
      );
    };
    const components = supertypes[0] === 'java.lang.Record' ? members.fields : [];
    append(meanings, simpleName, describe([flags, typeParameters, supertypes, components]) + imports.get('*'));
    for (const field of members.fields) append(meanings, field[0], describe([simpleName, field]));
    for (const method of members.methods) {
      const meaning = describe(method);
      append(meanings, methodDependency(simpleName, method[0]), meaning);
      append(meanings, methodDependency(simpleName, ANY_METHOD), meaning);
    }
    const names = new Set([...members.fields, ...members.methods].map(([name]) => name));
    for (const name of names) append(meanings, presenceDependency(name), `${key} ${name}`);
    members.classes.forEach(visit);
  }

  unit.classes.forEach(visit);
  // These are reached without the name of their facade, on which the imports on demand and its own name bear.
  const facade = unit.classes.find(({ flags }) => flags & Flag.Facade)?.simpleName;
  for (const member of declarations.packageMembers ?? []) append(meanings, member, `${facade} ${imports.get('*')}`);
  return meanings;
}

function append(texts: Map<string, string>, name: string, text: string): void {
  texts.set(name, `${texts.get(name) ?? ''}${text};`);
}
