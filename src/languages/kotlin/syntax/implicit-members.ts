import { Flag, type ClassDeclaration, type TypeSyntax } from '../../jvm/declarations';
import { particularsOf, propertyName, Trait } from '../declarations';

export function addEnumMembers({ simpleName, supertypes, methods }: ClassDeclaration): void {
  const flags = Flag.Public | Flag.Static;
  supertypes.unshift(['java.lang.Enum', simpleName]);
  methods.push(
    ['values', flags, [], ['[]', simpleName]],
    ['valueOf', flags, ['java.lang.String'], simpleName],
    [propertyName('entries'), flags, [], ['java.util.List', simpleName]],
  );
}

/** `copy` and `componentN`. */
export function addDataMembers({ simpleName, typeParameters, methods }: ClassDeclaration): void {
  const primary = methods.find(([, flags]) => (flags & (Trait.Primary | Trait.Bridge)) === Trait.Primary);
  const names = (primary && particularsOf(primary)?.names)?.map((name) => name.replace('?', ''));
  if (!primary || !names) return;
  const self: TypeSyntax =
    typeParameters.length > 0 ? [simpleName, ...typeParameters.map(([name]) => name)] : simpleName;
  methods.push(['copy', Flag.Public, primary[2], self, '', [], '', { names: names.map((name) => `${name}?`) }]);
  primary[2].forEach((type, index) => {
    methods.push([`component${index + 1}`, Flag.Public | Trait.Operator, [], type, '', [], names[index]]);
  });
}
