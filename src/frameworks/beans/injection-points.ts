import type { NamedType, ParameterDetails } from '../../facts/details';
import type { Marking } from '../program/annotations';
import { moduleOf, nearest } from '../program/collections';
import {
  fieldSetBy,
  ownSitesOf,
  simpleNameOf,
  siteOf,
  type Field,
  type Place,
  type Site,
  type Type,
} from '../program/members';
import type { Program } from '../program/program';
import { textOf } from '../program/values';
import { beansOf, beansOfType, type Bean } from './beans';

const INJECTING = ['Autowired', 'Inject', 'Resource'];
const TAKES_ONE = new Set(['Optional', 'ObjectProvider', 'ObjectFactory', 'Provider', 'Lazy']);
const TAKES_ALL = new Set([
  '[]',
  'Array',
  'List',
  'Set',
  'Collection',
  'Map',
  'MutableList',
  'MutableMap',
  'MutableSet',
]);

export interface InjectionPoint {
  variable: ParameterDetails;
  file: string;
  /** The constructor or method, for a parameter. */
  place?: Place;
  /** Where the bean is kept. */
  field?: Field;
}

export function injectionPoints(program: Program): InjectionPoint[] {
  const classes = beansOf(program).flatMap(({ isScanned, implementation }) => (isScanned ? implementation! : []));
  const places = new Set([
    ...classes.flatMap(({ constructors }) => (constructors.length === 1 ? constructors : [])),
    ...program.placesMarked('Bean', ...INJECTING).map(({ member }) => member),
  ]);
  const fields = new Set([
    ...program.fieldsMarked(...INJECTING).map(({ member }) => member),
    ...classes.flatMap((type) => fieldsOfLombok(program, type)),
  ]);
  return [
    ...[...places].flatMap((place) =>
      (place.details?.parameters ?? []).map((variable) => ({
        variable,
        file: place.file,
        place,
        field: program.marking(place, 'Bean') ? undefined : fieldSetBy(place, variable),
      })),
    ),
    ...Array.from(fields, (field) => ({ variable: field, file: field.owner.file, field })),
  ].filter(({ variable }) => !program.marking(variable, 'Value'));
}

/** A class without a constructor is put together in its injected members, and in what runs once they are set. */
export function sitesOfWiring(program: Program, type: Type): Site[] {
  const sites = [
    ...type.fields.filter((field) => program.marking(field, ...INJECTING)).flatMap(ownSitesOf),
    ...type.methods.filter((method) => program.marking(method, ...INJECTING, 'PostConstruct')).map(siteOf),
  ];
  return sites.length > 0 ? sites : type.sites;
}

function fieldsOfLombok(program: Program, type: Type): Field[] {
  const marking = program.marking(type, 'RequiredArgsConstructor', 'AllArgsConstructor');
  if (!marking) return [];
  return type.fields.filter(
    ({ isStatic, isFinal, value }) =>
      !isStatic && (isFinal ? value === undefined : marking.name === 'AllArgsConstructor'),
  );
}

/** The beans that Spring gives to a point: by type, then by qualifier, then the primary one, then by name. */
export function beansFor(
  program: Program,
  { variable, file }: InjectionPoint,
): { beans: readonly Bean[]; isCertain: boolean } {
  const wrapper = simpleNameOf(variable.type);
  const isWrapped = TAKES_ONE.has(wrapper) || TAKES_ALL.has(wrapper);
  const type = (isWrapped && variable.type.arguments?.at(-1)) || variable.type;
  const markings = program.markings(variable);
  const qualified = beansOfType(program, type).filter(
    (bean) => fitsArguments(program, bean, type) && markings.every((marking) => satisfies(bean, marking)),
  );
  if (TAKES_ALL.has(wrapper)) return { beans: qualified, isCertain: true };
  const preferences: ((bean: Bean) => boolean)[] = [
    ({ names }) => program.marking(variable, 'Resource') !== undefined && names.includes(variable.name),
    // The applications of one workspace often have beans of the same type.
    (bean) => moduleOf(bean.file) === moduleOf(file) && bean.isPrimary,
    ({ isPrimary }) => isPrimary,
    ({ markings }) => !markings.some(({ name }) => name === 'Fallback'),
    ({ names }) => names.includes(variable.name),
  ];
  const preferred = preferences.reduce(
    (beans, isPreferred) => (beans.some(isPreferred) ? beans.filter(isPreferred) : beans),
    qualified,
  );
  const beans = nearest(preferred, file, (bean) => bean.file);
  return { beans, isCertain: beans.length === 1 };
}

function satisfies(bean: Bean, wanted: Marking): boolean {
  const valueOf = ({ name, arguments: given }: Marking): string | undefined =>
    textOf(name === 'Resource' ? given.name : given.value);
  if (!['Qualifier', 'Named', 'Resource'].includes(wanted.name)) return true;
  const value = valueOf(wanted);
  const qualifiers = bean.markings.filter(({ name }) => name === 'Qualifier' || name === 'Named');
  if (value) return bean.names.includes(value) || qualifiers.some((qualifier) => valueOf(qualifier) === value);
  // A qualifier of the project's own must be on the bean, with the same arguments.
  const spell = ({ written }: Marking): string => JSON.stringify([written.type.name, written.arguments]);
  return !wanted.written.type.reference || qualifiers.some((qualifier) => spell(qualifier) === spell(wanted));
}

/** `Store<Order>` is not given a `Store<Customer>`. Only classes of the workspace are compared. */
function fitsArguments(program: Program, { type, implementation }: Bean, wanted: NamedType): boolean {
  const views = [type, ...(implementation ? program.writtenSupertypes(implementation) : [])];
  const given = views.find((view) => simpleNameOf(view) === simpleNameOf(wanted))?.arguments ?? [];
  return (wanted.arguments ?? []).every(
    (argument, index) => !argument.reference || !given[index]?.reference || program.isA(given[index], argument),
  );
}
