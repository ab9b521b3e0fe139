import type { Codebase, IndexedType } from '../../codebase/codebase';
import type { Name, Report } from '../../report/report';
import { classNameOf } from '../scope';
import type { NamedType } from './evidence';
import { filesAtPath } from './workspace-files';
import { inPackage, typesPrintedAs } from './workspace-types';

type Sighting = Pick<NamedType, 'how' | 'isPlainWord' | 'places' | 'count'>;

const SUREST_FIRST: NamedType['how'][] = ['package', 'file', 'name', 'logger', 'constant'];
const MAX_NAMESAKES = 20;

/** The workspace's types that the report names outside its frames. */
export function namedTypes(report: Report, names: Name[], codebase: Codebase): NamedType[] {
  const found = new Map<IndexedType['type'], NamedType>();
  const add = (types: readonly IndexedType[], sighting: Sighting): void => {
    for (const { file, type } of types.length > MAX_NAMESAKES ? [] : types) {
      const named = { file, typeName: type.name, ambiguity: types.length, ...sighting };
      const earlier = found.get(type);
      found.set(type, earlier ? merged(earlier, named) : named);
    }
  };
  const once = (how: NamedType['how']): Sighting => ({ how, isPlainWord: false, places: ['message'], count: 1 });

  for (const { kind, name, owner, packageName, isPlainWord, places, count } of names) {
    if (kind === 'class' || kind === 'annotation' || (kind === 'constant' && !owner)) {
      const how = packageName ? 'package' : 'name';
      add(inPackage(codebase.typesNamed(name), packageName), { how, isPlainWord, places, count });
    }
    if (kind === 'constant' && !owner)
      add(typesDeclaring(name, codebase), { how: 'constant', isPlainWord, places, count });
  }
  for (const path of new Set(report.locations.map(({ path }) => path))) {
    const types = filesAtPath(path, codebase).flatMap((file) => {
      const type = file.types.find(({ name }) => name === classNameOf(file)) ?? file.types[0];
      return type ? { file, type } : [];
    });
    add(types, { ...once('file'), places: ['prose'] });
  }
  for (const logger of new Set(report.logLines.flatMap(({ logger }) => logger ?? []))) {
    add(typesPrintedAs(logger, codebase), once('logger'));
  }
  return [...found.values()];
}

function merged(earlier: NamedType, later: NamedType): NamedType {
  const surer = SUREST_FIRST.indexOf(later.how) < SUREST_FIRST.indexOf(earlier.how) ? later : earlier;
  return {
    ...surer,
    isPlainWord: earlier.isPlainWord && later.isPlainWord,
    places: [...new Set([...earlier.places, ...later.places])],
    count: earlier.count + later.count,
  };
}

const constantIndexes = new WeakMap<Codebase['files'], Map<string, IndexedType[]>>();

function typesDeclaring(constant: string, { files }: Codebase): IndexedType[] {
  let index = constantIndexes.get(files);
  if (!index) {
    constantIndexes.set(files, (index = new Map()));
    for (const file of files) {
      for (const type of file.types) {
        for (const field of type.fields.filter((name) => name.includes('_'))) {
          const declaring = index.get(field) ?? [];
          declaring.push({ file, type });
          index.set(field, declaring);
        }
      }
    }
  }
  return index.get(constant) ?? [];
}
