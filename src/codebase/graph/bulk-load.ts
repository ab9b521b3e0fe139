import { setImmediate } from 'node:timers/promises';
import type { JavaRecord } from '../source-record';
import { Numbering } from '../text/numbering';
import type { KuzuDatabase, Statement } from './kuzu-driver';
import { EDGE_TABLES, NODE_TABLES, nodesOf, SCHEMA, type GraphNode, type StoredEdge } from './schema';

/** ASCII's own separators of records and of units. */
const ROW_END = '\x1e';
const CELL_END = '\x1f';
/** Bounds the memory that one statement takes. */
const ROWS_PER_COPY = 200_000;

const NODE_COLUMNS = 'CAST(cells[1] AS INT64), cells[2], cells[3]';
const EDGE_COLUMNS = [1, 2, 3, 4, 5].map((column) => `CAST(cells[${column}] AS INT64)`).join(', ');

/**
 * Fills an empty database. Kuzu loads the nodes while the rows of the edges are being written, and the edges while
 * this thread does `meanwhile`.
 */
export async function bulkLoad(
  database: KuzuDatabase,
  records: readonly JavaRecord[],
  meanwhile?: () => Promise<void>,
): Promise<void> {
  for (const statement of ['BEGIN TRANSACTION', ...SCHEMA, 'COMMIT']) database.run(statement);
  const keys = new Numbering();
  const nodeCopies = NODE_TABLES.flatMap((table) =>
    copiesOf(table, NODE_COLUMNS, records, ({ file, parsed }) => {
      const nodes = nodesOf(table, file, parsed.outline);
      for (const { key } of nodes) keys.add(key);
      return nodes.map(nodeRow);
    }),
  );
  // One edge without its nodes would fail the whole load.
  const hasNodes = ({ from, to }: StoredEdge): boolean => keys.find(from) !== undefined && keys.find(to) !== undefined;
  const edgeCopies = await runBeside(database, nodeCopies, () =>
    EDGE_TABLES.flatMap((table) =>
      copiesOf(table, EDGE_COLUMNS, records, ({ links }) => links?.edges(table).filter(hasNodes).map(edgeRow) ?? []),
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

function nodeRow({ key, file, name }: GraphNode): string {
  return key + CELL_END + asCell(file) + CELL_END + asCell(name);
}

function asCell(text: string): string {
  return text.includes(ROW_END) || text.includes(CELL_END) ? JSON.stringify(text) : text;
}

function edgeRow({ from, to, lineOffset, guessed, owner }: StoredEdge): string {
  return from + CELL_END + to + CELL_END + lineOffset + CELL_END + guessed + CELL_END + owner;
}

/**
 * The rows travel as one text parameter that Kuzu splits. A list parameter is ten times slower, and a CSV file would
 * need a writable disk and its path written into the statement.
 */
function copiesOf(
  table: string,
  columns: string,
  records: readonly JavaRecord[],
  rowsOf: (record: JavaRecord) => string[],
): Statement[] {
  const copies: Statement[] = [];
  const cypher = `COPY ${table} FROM (
    UNWIND string_split($rows, '${ROW_END}') AS line WITH string_split(line, '${CELL_END}') AS cells RETURN ${columns})`;
  for (let next = 0; next < records.length;) {
    const chunks: string[] = [];
    for (let rowCount = 0; next < records.length && rowCount < ROWS_PER_COPY; next++) {
      const rows = rowsOf(records[next]!);
      if (rows.length > 0) chunks.push(rows.join(ROW_END));
      rowCount += rows.length;
    }
    if (chunks.length > 0) copies.push({ cypher, parameters: { rows: chunks.join(ROW_END) } });
  }
  return copies;
}
