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
  const self = ownType({ simpleName, typeParameters });
  methods.push(['copy', Flag.Public, primary[2], self, '', [], '', { names: names.map((name) => `${name}?`) }]);
  primary[2].forEach((type, index) => {
    methods.push([`component${index + 1}`, Flag.Public | Trait.Operator, [], type, '', [], names[index]]);
  });
}

/** A class sees those in its companion by their simple names. */
export function addCompanionAliases({ classes }: ClassDeclaration): void {
  const companion = classes.find(({ flags }) => flags & Trait.Companion);
  for (const member of companion?.classes ?? []) {
    if (classes.some(({ simpleName }) => simpleName === member.simpleName)) continue;
    const supertypes = [ownType({ ...member, simpleName: `${companion?.simpleName}.${member.simpleName}` })];
    classes.push({
      ...member,
      key: '',
      flags: member.flags | Flag.Alias,
      supertypes,
      fields: [],
      methods: [],
      classes: [],
    });
  }
}

function ownType({ simpleName, typeParameters }: Pick<ClassDeclaration, 'simpleName' | 'typeParameters'>): TypeSyntax {
  return typeParameters.length > 0 ? [simpleName, ...typeParameters.map(([name]) => name)] : simpleName;
}
