import { entityOf, repositoryArguments } from '../beans/beans';
import { siteOf, typesWithin, type Site, type Type } from '../program/members';
import type { Program } from '../program/program';
import { classesOf } from '../program/values';
import type { Link } from './link';

const PERSIST = ['PrePersist', 'PostPersist'];
const UPDATE = ['PreUpdate', 'PostUpdate'];
const REMOVE = ['PreRemove', 'PostRemove'];
const LOAD = ['PostLoad'];

/** The methods of repositories and entity managers, and the callbacks that each may set off. */
const OPERATIONS: [names: string[], callbacks: string[]][] = [
  [
    ['save', 'saveAll', 'saveAndFlush', 'saveAllAndFlush', 'merge'],
    [...PERSIST, ...UPDATE],
  ],
  [['persist'], PERSIST],
  [['delete', 'deleteAll', 'deleteById', 'deleteAllById', 'remove'], REMOVE],
  [['findById', 'findAll', 'findAllById'], LOAD],
];

/** From where an entity is saved, deleted or loaded to its JPA callbacks and those of its listeners. */
export function entityCallbacks(program: Program): Link[] {
  if (program.placesMarked(...PERSIST, ...UPDATE, ...REMOVE, ...LOAD).length === 0) return [];
  const called = OPERATIONS.flatMap(([names, callbacks]) =>
    program.calls(...names).flatMap((call) => callbacksOf(program, entityOf(program, call), callbacks, call)),
  );
  const queried = program.detailedTypes.flatMap((repository) => {
    const entity = program.type(repositoryArguments(program, repository)[0]?.reference);
    return (entity ? repository.methods : []).flatMap((method) => {
      const returned = method.details ? typesWithin(method.details.returns) : [];
      const loads =
        returned.some(({ reference }) => program.type(reference) === entity) ||
        /^(find|read|get)\w*By/.test(method.outline.simpleName);
      const removes = /^(delete|remove)\w*By/.test(method.outline.simpleName);
      return callbacksOf(program, entity, removes ? REMOVE : loads ? LOAD : [], siteOf(method));
    });
  });
  return [...called, ...queried];
}

function callbacksOf(program: Program, entity: Type | undefined, names: readonly string[], from: Site): Link[] {
  const ancestry = entity ? program.ancestry(entity) : [];
  const listeners = ancestry
    .flatMap((type) => classesOf(program.marking(type, 'EntityListeners')?.arguments.value))
    .flatMap(({ reference }) => program.type(reference) ?? []);
  return [...ancestry, ...listeners]
    .flatMap(({ methods }) => methods)
    .flatMap((to): Link | [] => {
      const marking = program.marking(to, ...names);
      return marking ? { kind: 'triggers', from, to, detail: `@${marking.name}` } : [];
    });
}
