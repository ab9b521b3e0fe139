import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import type { SqlSite } from '../../../frameworks/names';
import { actionOf, namesInSql } from '../../../frameworks/sql/sql-names';
import type { ReportedPart } from '../../../report/report';
import { maxOf, Tally } from '../../collections';
import { pointersTo, shortened, type Pointer } from './pointer';

type Sites = SqlSite<IndexedMethod>[];

const MAX_NAMES_OF_SQL = 40;

export function ofStatement({ name }: ReportedPart, { application }: Codebase): Pointer[] {
  const text = name
    .replace(/-Inline$/, '')
    .split('.')
    .slice(-2)
    .join('.');
  // A statement that is not found under its namespace may stand under a wrong one.
  const sites = [name, text].map((id) => application.statements(id)).find(({ length }) => length > 0) ?? [];
  return pointersTo(sites, { kind: 'SQL', text, reason: `the error names the statement ${text}`, weight: 5 });
}

export function ofTable({ name }: ReportedPart, codebase: Codebase): Pointer[] {
  return byRole(codebase.application.table(name), 'table', name, 3, codebase);
}

export function ofColumn({ name, table }: ReportedPart, codebase: Codebase): Pointer[] {
  // What stands before the column is its table, or only an alias.
  const owner = table ?? name.split('.').at(-2);
  const isTable = owner !== undefined && codebase.application.table(owner).length > 0;
  return byRole(codebase.application.column(name, isTable ? owner : undefined), 'column', name, 3.5, codebase);
}

export function ofConstraint({ name }: ReportedPart, codebase: Codebase): Pointer[] {
  const { application } = codebase;
  const defining = application.constraint(name);
  // MySQL calls a key `table.name`, and an unnamed one after its column.
  const sites = defining.length > 0 ? defining : application.column(name).filter(({ action }) => action === 'define');
  return byRole(sites, 'constraint', name, 3.5, codebase);
}

export function ofSqlWord({ name }: ReportedPart, codebase: Codebase): Pointer[] {
  const tables = byRole(codebase.application.table(name), 'table', name, 2, codebase);
  return tables.length > 0 ? tables : byRole(codebase.application.column(name), 'column', name, 2, codebase);
}

/** The places that do the same to the same table, and have most of the statement's names. */
export function ofSql({ name: sql }: ReportedPart, { application }: Codebase): Pointer[] {
  const names = namesInSql(sql).slice(0, MAX_NAMES_OF_SQL);
  const table = names.find(({ kind }) => kind === 'table')?.name;
  if (!table) return [];
  const shared = new Tally<IndexedMethod>();
  for (const { kind, name } of new Map(names.map((entry) => [entry.name, entry])).values()) {
    const sites = kind === 'table' ? application.table(name) : application.column(name);
    for (const place of new Set(sites.map(({ place }) => place))) shared.add(place);
  }
  const onTable = application.table(table);
  const alike = onTable.filter(({ action }) => action === actionOf(sql));
  // Hibernate writes the SQL of an entity itself.
  const sites = alike.length > 0 ? alike : onTable.filter(({ role }) => role === 'entity');
  const most = maxOf(sites, ({ place }) => shared.of(place));
  return pointersTo(
    sites.filter(({ place }) => shared.of(place) === most),
    { kind: 'SQL', text: shortened(sql), reason: 'fits the SQL in the report', weight: alike.length > 0 ? 4 : 2 },
  );
}

/** The few places that define a name do not share their weight with the many that use it. */
function byRole(sites: Sites, what: string, text: string, weight: number, { application }: Codebase): Pointer[] {
  const written = sites.filter(({ place }) => !application.isGenerated(place));
  const verbs = { statement: 'uses', query: 'uses', entity: 'maps', migration: 'defines' };
  const verbOf = ({ role, action = 'define' }: Sites[number]): string =>
    role === 'migration' && action !== 'define' ? 'fills' : verbs[role];
  return [...new Set(written.map(verbOf))].flatMap((verb) =>
    pointersTo(
      written.filter((site) => verbOf(site) === verb),
      { kind: 'SQL', text, reason: `${verb} the ${what} ${text}`, weight: verb === 'fills' ? weight - 1 : weight },
    ),
  );
}
