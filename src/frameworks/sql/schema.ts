import type { SqlSite } from '../names';
import { distinct, once, Table } from '../program/collections';
import type { Place } from '../program/members';
import type { Program } from '../program/program';
import { sqlKey } from './sql-names';
import { namingsOf, type Naming } from './sql-sites';

const byName = once((program: Program) => Table.of(namingsOf(program), ({ kind, name }) => [`${kind} ${name}`]));
const tablesByFile = once((program: Program) =>
  Table.of(
    namingsOf(program).filter(({ kind }) => kind === 'table'),
    ({ place }) => [place.file],
  ),
);

const byPlace = once((program: Program) =>
  Table.of<Naming, Place | undefined>(namingsOf(program), ({ place }) => [place]),
);

export function sqlAt(program: Program, place: Place | undefined): { tables: string[]; names: number } {
  const namings = byPlace(program).get(place);
  return {
    tables: namings.filter(({ kind }) => kind === 'table').map(({ name }) => name),
    names: new Set(namings.map(({ name }) => name)).size,
  };
}

export function sitesOfTable(program: Program, name: string): SqlSite<Place>[] {
  return sitesOf(byName(program).get(`table ${sqlKey(name)}`));
}

export function sitesOfColumn(program: Program, name: string, table?: string): SqlSite<Place>[] {
  const namings = byName(program).get(`column ${sqlKey(name)}`);
  return sitesOf(table ? namings.filter((naming) => mayBeIn(program, naming, sqlKey(table))) : namings);
}

export function sitesOfConstraint(program: Program, name: string): SqlSite<Place>[] {
  const named = byName(program).get(`constraint ${sqlKey(name)}`);
  if (named.length > 0) return sitesOf(named);
  // PostgreSQL calls a constraint that has no name `table_column_key`, and MySQL calls a foreign key `table_ibfk_1`.
  const words = /([^."'`]+)_(?:pkey|key|fkey|check|idx|ibfk_\d+)\W*$/i.exec(name)?.[1]?.split('_') ?? [];
  for (let length = words.length; length > 0; length--) {
    const [table, column] = [words.slice(0, length).join('_'), words.slice(length).join('_')];
    const sites = sitesOfTable(program, table);
    const columns = sitesOfColumn(program, column, table);
    if (sites.length > 0)
      return (columns.length > 0 ? columns : sites).filter(({ role }) => role === 'migration' || role === 'entity');
  }
  return [];
}

/** A fragment or a result map names no table, and goes with those of its file. A shared superclass fits any. */
function mayBeIn(program: Program, { place, table: own }: Naming, table: string): boolean {
  if (own) return own === table || program.marking(place.type!, 'MappedSuperclass', 'Embeddable') !== undefined;
  const inFile = tablesByFile(program).get(place.file);
  const inPlace = inFile.filter((naming) => naming.place === place);
  return inFile.length === 0 || (inPlace.length > 0 ? inPlace : inFile).some(({ name }) => name === table);
}

function sitesOf(namings: readonly Naming[]): SqlSite<Place>[] {
  return distinct(namings).map(({ place, line, role, action }) => ({ place, line, role, ...(action && { action }) }));
}
