import {
  CONSTRUCTOR,
  Flag,
  headOf,
  type ClassDeclaration,
  type FieldDeclaration,
  type TypeParameterSyntax,
  type TypeSyntax,
} from '../../jvm/declarations';
import { addUnlessDeclared } from './implicit-members';
import type { OpenClass } from './members';
import type { Annotations } from './modifiers';

interface Property {
  name: string;
  type: TypeSyntax;
  /** The annotations of the field, over those of its class. */
  annotations: Annotations;
  isFinal: boolean;
  hasValue: boolean;
  isStatic: boolean;
}

/** Declares what Lombok's annotations generate, so that a chain of calls keeps its type through it. */
export function addLombokMembers(owner: OpenClass, annotations: Annotations): void {
  if (!owner.source.mentionsLombok) return;
  const { declaration } = owner;
  const properties = declaration.fields.map((field) => propertyOf(field, owner, annotations));
  for (const property of properties) addAccessors(declaration, property);
  const settable = properties.filter(({ isStatic }) => !isStatic);
  addConstructors(declaration, settable, annotations);
  const self = typeWith(declaration.simpleName, declaration.typeParameters);
  const builder = annotations.get('Builder') ?? annotations.get('SuperBuilder');
  if (builder !== undefined) {
    const base = annotations.has('SuperBuilder') ? owner.superclass : undefined;
    addBuilder(declaration, { annotation: builder, built: self, properties: settable, base });
  }
  for (const { method, parameters, annotations: own } of owner.builderTargets) {
    const built = method[0] === CONSTRUCTOR ? self : method[3];
    addBuilder(declaration, { annotation: own.get('Builder') ?? '', built, properties: parameters });
  }
}

function propertyOf([name, flags, type]: FieldDeclaration, owner: OpenClass, ofClass: Annotations): Property {
  const details = owner.fieldDetails.get(name);
  const isStatic = (flags & Flag.Static) !== 0;
  return {
    name,
    type,
    annotations: new Map([...(isStatic ? [] : ofClass), ...(details?.annotations ?? [])]),
    isFinal: (flags & Flag.Final) !== 0 || ofClass.has('Value'),
    hasValue: details?.hasValue ?? false,
    isStatic,
  };
}

function addAccessors(declaration: ClassDeclaration, { name, type, annotations, isFinal, isStatic }: Property): void {
  const wants = (own: string, ...implying: string[]): boolean =>
    annotations.has(own) ? !annotations.get(own)?.includes('NONE') : implying.some((other) => annotations.has(other));
  const style = annotations.get('Accessors');
  const isFluent = option(style, 'fluent') === 'true';
  const chains = (option(style, 'chain') ?? String(isFluent)) === 'true';
  const stem = capitalized(type === 'boolean' ? name.replace(/^is(?=[A-Z])/, '') : name);
  const flags = Flag.Public | (isStatic ? Flag.Static : 0);
  const self = typeWith(declaration.simpleName, declaration.typeParameters);
  const add = (method: string, parameters: TypeSyntax[], returns: TypeSyntax): void =>
    addUnlessDeclared(declaration, [method, flags, parameters, returns, '', [], name]);
  if (wants('Getter', 'Data', 'Value')) add(isFluent ? name : `${type === 'boolean' ? 'is' : 'get'}${stem}`, [], type);
  if (wants('Setter', 'Data') && !isFinal) add(isFluent ? name : `set${stem}`, [type], chains ? self : 'void');
  if (wants('With')) add(`with${stem}`, [type], self);
}

function addConstructors(declaration: ClassDeclaration, properties: Property[], annotations: Annotations): void {
  const all = properties.filter(({ isFinal, hasValue }) => !(isFinal && hasValue));
  const required = all.filter((field) => field.isFinal || (field.annotations.has('NonNull') && !field.hasValue));
  const written = Object.entries({ NoArgsConstructor: [], RequiredArgsConstructor: required, AllArgsConstructor: all });
  const implied = Object.entries({ Data: required, Value: all, Builder: all });
  const hasConstructor =
    declaration.methods.some(([name]) => name === CONSTRUCTOR) || written.some(([name]) => annotations.has(name));
  for (const [name, fields] of hasConstructor ? written : implied) {
    if (!annotations.has(name)) continue;
    const { simpleName, typeParameters } = declaration;
    const parameters = fields.map(({ type }) => type);
    addUnlessDeclared(declaration, [CONSTRUCTOR, Flag.Public, parameters, 'void']);
    const factory = option(annotations.get(name), 'static(?:Name|Constructor)');
    const self = typeWith(simpleName, typeParameters);
    const flags = Flag.Public | Flag.Static;
    if (factory) addUnlessDeclared(declaration, [factory, flags, parameters, self, '', typeParameters]);
  }
}

interface BuilderPlan {
  annotation: string;
  built: TypeSyntax;
  properties: { name: string; type: TypeSyntax; annotations?: Annotations }[];
  /** The superclass whose builder this one extends. */
  base?: TypeSyntax;
}

function addBuilder(declaration: ClassDeclaration, { annotation, built, properties, base }: BuilderPlan): void {
  const { typeParameters } = declaration;
  const simpleName = option(annotation, 'builderClassName') ?? builderName(built);
  const builder = memberClass(declaration, simpleName);
  const self = typeWith(simpleName, builder.typeParameters);
  if (base) builder.supertypes = [`${headOf(base)}.${builderName(base)}`];
  const prefix = option(annotation, 'setterPrefix');
  const add = (name: string, parameters: TypeSyntax[], field: string): void =>
    addUnlessDeclared(builder, [name, Flag.Public | Flag.Fluent, parameters, self, '', [], field]);
  for (const { name, type, annotations } of properties) {
    const setter = (stem: string): string => (prefix ? prefix + capitalized(stem) : stem);
    add(setter(name), [type], name);
    const singular = annotations?.get('Singular');
    if (singular === undefined || typeof type === 'string') continue;
    add(setter(/"(\w+)"/.exec(singular)?.[1] ?? singularOf(name)), type.slice(1), name);
    add(`clear${capitalized(name)}`, [], '');
  }
  addUnlessDeclared(builder, [option(annotation, 'buildMethodName') ?? 'build', Flag.Public, [], built]);
  const factory = option(annotation, 'builderMethodName') ?? 'builder';
  addUnlessDeclared(declaration, [factory, Flag.Public | Flag.Static, [], self, '', typeParameters]);
  if (option(annotation, 'toBuilder') === 'true') addUnlessDeclared(declaration, ['toBuilder', Flag.Public, [], self]);
}

/** Lombok fills in a builder class that the source has begun. */
function memberClass({ classes, typeParameters }: ClassDeclaration, simpleName: string): ClassDeclaration {
  const written = classes.find((member) => member.simpleName === simpleName);
  if (written) return written;
  const flags = Flag.Public | Flag.Static;
  const added = { simpleName, key: '', flags, typeParameters, supertypes: [], fields: [], methods: [], classes: [] };
  classes.push(added);
  return added;
}

function builderName(built: TypeSyntax): string {
  return `${headOf(built).replace(/.*\./, '')}Builder`;
}

function typeWith(name: string, parameters: TypeParameterSyntax[]): TypeSyntax {
  return parameters.length > 0 ? [name, ...parameters.map(([parameter]) => parameter)] : name;
}

function option(annotation: string | undefined, name: string): string | undefined {
  return annotation ? new RegExp(`\\b${name}\\s*=\\s*"?(\\w+)`).exec(annotation)?.[1] : undefined;
}

function singularOf(plural: string): string {
  return plural.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|(?<!s)s$/, '');
}

function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
