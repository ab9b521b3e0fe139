import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import { termsOf } from '../../../codebase/text/terms';
import type { SqlSite } from '../../../frameworks/names';
import { actionOf, namesInSql } from '../../../frameworks/sql/sql-names';
import { reverseVia } from '../../../protocol/edge-kinds';
import type { ReportedPart } from '../../../report/report';
import { maxOf, Tally } from '../../collections';
import { pointersTo, shortened, type Pointer } from './pointer';

type Sites = SqlSite<IndexedMethod>[];
type Site = Pick<Pointer, 'place' | 'line'>;

const MAX_NAMES_OF_SQL = 40;
const SQL_KINDS = new Set(['statement', 'SQL fragment', 'migration', 'table data']);

export function ofStatement({ name }: ReportedPart, codebase: Codebase): Pointer[] {
  const text = name
    .replace(/-Inline$/, '')
    .split('.')
    .slice(-2)
    .join('.');
  // A statement that is not found under its namespace may stand under a wrong one.
  const sites = [name, text].map((id) => codebase.application.statements(id)).find(({ length }) => length > 0) ?? [];
  return pointersTo(inWrittenCode(sites, codebase), {
    kind: 'SQL',
    text,
    reason: `the error names its statement, ${text}`,
    weight: 5,
    isRun: true,
  });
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
  const writers = [...new Set(sites.flatMap(({ place }) => application.sqlAt(place).tables[0] ?? []))]
    .flatMap((table) => application.table(table))
    .filter(({ role, action }) => role !== 'migration' && (action === 'insert' || action === 'update'));
  return [
    ...byRole(sites, 'constraint', name, 3.5, codebase),
    ...pointersTo(inWrittenCode(writers, codebase), {
      kind: 'SQL',
      text: name,
      reason: `writes to the table of the constraint ${name}`,
      weight: 3.5,
    }),
  ];
}

export function ofSqlWord({ name }: ReportedPart, codebase: Codebase): Pointer[] {
  const tables = byRole(codebase.application.table(name), 'table', name, 2, codebase);
  return tables.length > 0 ? tables : byRole(codebase.application.column(name), 'column', name, 2, codebase);
}

/** The places that do the same to the same table, and have most of the statement's names. */
export function ofSql({ name: sql }: ReportedPart, codebase: Codebase): Pointer[] {
  const { application } = codebase;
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
  // A dynamic statement has more names than it sends, so those only decide between equals.
  const fit = ({ place }: Site): number => shared.of(place) + 1 / (1 + application.sqlAt(place).names);
  const best = maxOf(sites, fit);
  return pointersTo(
    inWrittenCode(
      sites.filter((site) => fit(site) === best),
      codebase,
    ),
    {
      kind: 'SQL',
      text: shortened(sql),
      reason: 'runs the SQL in the report',
      weight: alike.length > 0 ? 4 : 2,
      isRun: true,
    },
  );
}

/** The places of SQL that have all the words of an excerpt. Its end may be cut off, and its values filled in. */
export function ofSqlExcerpt({ name }: ReportedPart, codebase: Codebase): Pointer[] {
  const body = codebase.methodField('body');
  const holders = [...new Set(termsOf(name.replace(/'[^']*'?|\d+/g, ' ')))]
    .map((term) => new Set(Array.from(body.postings(term).documents)))
    .filter(({ size }) => size > 0);
  const places = [...(holders[0] ?? [])]
    .filter((ordinal) => holders.every((others) => others.has(ordinal)))
    .map((ordinal) => codebase.methods[ordinal]!)
    .filter((place) => SQL_KINDS.has(place.outline.kind) && !codebase.application.isGenerated(place));
  return pointersTo(
    places.map((place) => ({ place, line: place.startLine })),
    { kind: 'SQL', text: shortened(name), reason: 'has the words at which the database stopped', weight: 4 },
  );
}

/** The few places that define a name do not share their weight with the many that use it. */
function byRole(sites: Sites, what: string, text: string, weight: number, codebase: Codebase): Pointer[] {
  const written = inWrittenCode(sites, codebase);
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

/** A generated statement is no suspect, and hands what speaks for it on to the code that runs it. */
function inWrittenCode<Item extends Site>(sites: readonly Item[], codebase: Codebase): Item[] {
  const { application, files } = codebase;
  return sites.flatMap((site) => {
    if (!application.isGenerated(site.place)) return site;
    const methods = codebase.nearby([site.place], 'sources').filter(({ via }) => via === reverseVia('runs'));
    return codebase
      .nearby(
        methods.map(({ method }) => method),
        'callers',
      )
      .filter(({ method }) => !files[method.fileOrdinal]!.isTest && !application.isGenerated(method))
      .map(({ method: place, line }) => ({ ...site, place, line }));
  });
}
