import { entityOf, repositoryArguments } from '../beans/beans';
import type { SqlSite } from '../names';
import { distinct, once, Table } from '../program/collections';
import { simpleNameOf, siteOf, sitesOfField, type Place, type Site, type Type } from '../program/members';
import { mentionsOf } from '../program/mentions';
import type { Program } from '../program/program';
import { annotationsWithin, textOf, textsOf } from '../program/values';
import { actionOf, beginsSql, namesInSql, sqlKey, type SqlName } from './sql-names';

const QUERIES = ['Query', 'NativeQuery', 'Select', 'Insert', 'Update', 'Delete', 'SqlQuery', 'SqlUpdate'];
const ENTITIES = ['Entity', 'Table', 'TableName', 'Embeddable', 'MappedSuperclass'];
const COLUMNS = ['Column', 'JoinColumn', 'TableField', 'TableId', 'ColumnInfo'];
const CONSTRAINTS = ['UniqueConstraint', 'Index', 'ForeignKey', 'CheckConstraint'];
const SAVES = ['save', 'saveAll', 'saveAndFlush', 'saveAllAndFlush', 'persist', 'merge'];
const DERIVED_QUERY = /^(?:(find|read|get|query|search|stream|count|exists)|delete|remove)\w*?By(\w+)/;
const OPERATORS =
  /(Is)?(Not)?(Between|(Less|Greater)Than(Equal)?|After|Before|Null|Like|(Starting|Ending)With|Containing|In|True|False|Equals|Asc|Desc)?(IgnoreCase)?$/;

/** A name of SQL at a site. */
export interface Naming extends SqlSite<Place> {
  kind: SqlName['kind'];
  name: string;
  /** For a column of an entity, the entity's table. */
  table?: string;
}

export const namingsOf = once((program: Program): Naming[] => {
  const entities = Array.from(new Set(program.typesMarked(...ENTITIES).map(({ member }) => member)));
  const namings = [
    ...inResources(program),
    ...inQueries(program),
    ...entities.flatMap((entity) => inEntity(program, entity)),
    ...inDerivedQueries(program),
    ...inSaves(program),
  ];
  // JPQL and derived queries name classes and fields, which stand for their tables and columns.
  const mapped = Table.of(
    entities.flatMap((entity) => mappingsOf(program, entity)),
    ({ from }) => [from],
  );
  return namings.flatMap((naming) => {
    const names = naming.role === 'query' ? mapped.get(`${naming.kind} ${naming.name}`).map(({ to }) => to) : [];
    return Array.from(new Set([naming.name, ...names]), (name) => ({ ...naming, name }));
  });
});

function inSql(sql: string, { place, line }: Site, role: Naming['role']): Naming[] {
  const action = actionOf(sql);
  return namesInSql(sql).map(({ kind, name, lineOffset }) => {
    return { kind, name, role, action, place, line: Math.min(line + lineOffset, place.outline.endLine) };
  });
}

function inResources(program: Program): Naming[] {
  const roleOf = ({ outline }: Place): Naming['role'] =>
    /migration|data/.test(outline.kind) ? 'migration' : 'statement';
  return [
    ...program.entries('sql').flatMap((entry) => inSql(entry.text, entry, roleOf(entry.place))),
    ...(['table', 'column', 'constraint'] as const).flatMap((kind) =>
      program
        .entries(kind)
        .map(({ key, place, line }) => ({ kind, name: sqlKey(key), role: roleOf(place), place, line })),
    ),
  ];
}

function inQueries(program: Program): Naming[] {
  const annotated = program.placesMarked(...QUERIES);
  const known = new Set(annotated.map(({ member }) => member));
  const written = program.files
    .filter(({ outline }) => outline.types.length > 0)
    .flatMap(({ file, outline }) =>
      outline.methods.flatMap(({ key, literals }) => {
        const first = literals.findIndex(({ text }) => beginsSql(text));
        const place = first < 0 ? undefined : program.place({ file, key });
        if (!place || known.has(place)) return [];
        // A statement is often put together from the strings that follow its start.
        const pieces = literals.slice(first);
        const sql = pieces.map(
          ({ text, line }, index) =>
            text + '\n'.repeat(Math.max((pieces[index + 1]?.line ?? line) - line - text.split('\n').length + 1, 0)),
        );
        return inSql(sql.join(' '), { place, line: pieces[0]!.line }, 'query');
      }),
    );
  return [
    ...annotated.flatMap(({ member: place, marking }) => {
      const sql = textsOf(marking.arguments.value)
        .join(' ')
        .replace(/<\/?(?!where|set)[a-z][^<>]*>/g, ' ');
      return inSql(sql, { place, line: marking.written.line }, 'query');
    }),
    ...written,
  ];
}

function inEntity(program: Program, entity: Type): Naming[] {
  const table = tableOf(program, entity);
  const at = (sites: readonly Site[], kind: Naming['kind'], name: string): Naming[] =>
    distinct(sites).map((site) => ({ ...site, kind, name: sqlKey(name), role: 'entity', table }));
  const members = mentionsByType(program).get(entity);
  return [
    ...at(entity.sites, 'table', table),
    ...entity.fields
      .filter(({ isStatic }) => !isStatic)
      .flatMap((field) => at(sitesOfField(field), 'column', columnOf(program, field))),
    ...members.flatMap(({ marking, sites, field }) =>
      annotationsWithin(marking.written).flatMap(({ type, arguments: given }) => {
        const [annotation, name] = [simpleNameOf(type), textOf(given.name)];
        if (CONSTRAINTS.includes(annotation) && name) return at(sites, 'constraint', name);
        if (/^(Join|Collection|Secondary)Table$/.test(annotation) && name) return at(sites, 'table', name);
        if (COLUMNS.includes(annotation) && name && !field) return at(sites, 'column', name);
        const query = /^Named(Native)?Query$/.test(annotation) && textOf(given.query);
        return query ? sites.flatMap((site) => inSql(query, site, 'query')) : [];
      }),
    ),
  ];
}

const mentionsByType = once((program: Program) => Table.of(mentionsOf(program), ({ sites }) => [sites[0]?.place.type]));

function inDerivedQueries(program: Program): Naming[] {
  return program.detailedTypes.flatMap((repository) => {
    const entity = repositoryArguments(program, repository)[0];
    return (entity ? repository.methods : []).flatMap((method): Naming[] => {
      const [, reads, conditions] = DERIVED_QUERY.exec(method.outline.simpleName) ?? [];
      if (!conditions || method.outline.hasBody || program.marking(method, ...QUERIES)) return [];
      const site = { ...siteOf(method), role: 'query', action: reads ? 'select' : 'delete' } as const;
      const properties = conditions.split(/(?:OrderBy|And|Or)(?=[A-Z])/).map((part) => part.replace(OPERATORS, ''));
      return [
        { ...site, kind: 'table', name: sqlKey(entity!.name) },
        ...properties.map((name) => ({ ...site, kind: 'column' as const, name: sqlKey(name) })),
      ];
    });
  });
}

function inSaves(program: Program): Naming[] {
  return program.calls(...SAVES).flatMap((call): Naming | [] => {
    const [entity, { place, line }] = [entityOf(program, call), call];
    return entity
      ? { kind: 'table', name: sqlKey(entity.simpleName), role: 'query', action: 'insert', place, line }
      : [];
  });
}

function mappingsOf(program: Program, entity: Type): { from: string; to: string }[] {
  return [
    { from: `table ${sqlKey(entity.simpleName)}`, to: tableOf(program, entity) },
    ...entity.fields.map((field) => ({ from: `column ${sqlKey(field.name)}`, to: sqlKey(columnOf(program, field)) })),
  ];
}

function tableOf(program: Program, entity: Type): string {
  const names = ['Table', 'TableName', 'Entity'].map((name) => program.marking(entity, name)?.arguments ?? {});
  return sqlKey(
    names.map(({ name, value, tableName }) => textOf(name ?? value ?? tableName)).find(Boolean) ?? entity.simpleName,
  );
}

function columnOf(program: Program, field: Type['fields'][number]): string {
  const { name, value } = program.marking(field, ...COLUMNS)?.arguments ?? {};
  return textOf(name ?? value) || (program.marking(field, 'ManyToOne', 'OneToOne') ? `${field.name}_id` : field.name);
}
