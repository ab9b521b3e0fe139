import { setImmediate } from 'node:timers/promises';
import { isSearched, recordsThat } from '../source-record';
import { Numbering } from '../text/numbering';
import { linksOf, type GraphVersion } from './graph-version';
import type { KuzuDatabase, Statement } from './kuzu-driver';
import { EDGE_TABLES, NODE_TABLES, nodeKeysOf, SCHEMA, type StoredEdge } from './schema';

const ROW_END = ';';
const CELL_END = ',';
/** Bounds the memory that one statement takes. */
const ROWS_PER_COPY = 200_000;

/**
 * Fills an empty database. Kuzu loads the nodes while the rows of the edges are being written, and the edges while
 * this thread does `meanwhile`.
 */
export async function bulkLoad(
  database: KuzuDatabase,
  version: GraphVersion,
  meanwhile?: () => Promise<void>,
): Promise<void> {
  for (const statement of ['BEGIN TRANSACTION', ...SCHEMA, 'COMMIT']) database.run(statement);
  const keys = new Numbering();
  const nodeCopies = NODE_TABLES.flatMap((table) =>
    copiesOf(table, 1, recordsThat(isSearched, version.records), ({ file, parsed }) => {
      const nodes = nodeKeysOf(table, file, parsed.outline);
      for (const key of nodes) keys.add(key);
      return nodes;
    }),
  );
  // One edge without its nodes would fail the whole load.
  const hasNodes = ({ from, to }: StoredEdge): boolean => keys.find(from) !== undefined && keys.find(to) !== undefined;
  const edgeCopies = await runBeside(database, nodeCopies, () =>
    EDGE_TABLES.flatMap((table) =>
      copiesOf(table, 5, linksOf(version), (links) => links.edges(table).filter(hasNodes).map(edgeRow)),
    ),
  );
  await runBeside(database, edgeCopies, () => meanwhile?.());
}

/** Even after a failure it waits for both sides, because the database must not be closed under a statement. */
async function runBeside<Result>(
  database: KuzuDatabase,
  statements: Statement[],
  work: () => Result,
): Promise<Awaited<Result>> {
  const sides = [database.runInBackground(statements), setImmediate().then(work)] as const;
  await Promise.allSettled(sides);
  await sides[0];
  return await sides[1];
}

function edgeRow({ from, to, lineOffset, guessed, tag }: StoredEdge): string {
  return from + CELL_END + to + CELL_END + lineOffset + CELL_END + guessed + CELL_END + tag;
}

/**
 * The rows travel as one text parameter that Kuzu splits. A list parameter is ten times slower, and a CSV file would
 * need a writable disk and its path written into the statement.
 */
function copiesOf<Part>(
  table: string,
  width: number,
  parts: readonly Part[],
  rowsOf: (part: Part) => (string | number)[],
): Statement[] {
  const copies: Statement[] = [];
  const columns = Array.from({ length: width }, (_, column) => `CAST(cells[${column + 1}] AS INT64)`).join(', ');
  const cypher = `COPY ${table} FROM (
    UNWIND string_split($rows, '${ROW_END}') AS line WITH string_split(line, '${CELL_END}') AS cells RETURN ${columns})`;
  for (let next = 0; next < parts.length;) {
    const chunks: string[] = [];
    for (let rowCount = 0; next < parts.length && rowCount < ROWS_PER_COPY; next++) {
      const rows = rowsOf(parts[next]!);
      if (rows.length > 0) chunks.push(rows.join(ROW_END));
      rowCount += rows.length;
    }
    if (chunks.length > 0) copies.push({ cypher, parameters: { rows: chunks.join(ROW_END) } });
  }
  return copies;
}
