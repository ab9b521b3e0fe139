import type { JavaRecord } from '../source-record';
import { Numbering } from '../text/numbering';
import type { KuzuDatabase } from './kuzu-driver';
import { EDGE_TABLES, NODE_TABLES, nodesOf, SCHEMA, type GraphNode } from './schema';

/** ASCII's own separators of records and of units. */
const ROW_END = '\x1e';
const COLUMN_END = '\x1f';
/** Bounds the memory that one statement takes. */
const ROWS_PER_COPY = 100_000;

const NODE_COLUMNS = 'CAST(cells[1] AS INT64), cells[2], cells[3]';
const EDGE_COLUMNS = [1, 2, 3, 4, 5].map((column) => `CAST(cells[${column}] AS INT64)`).join(', ');

/** Fills an empty database. */
export function bulkLoad(database: KuzuDatabase, records: readonly JavaRecord[]): void {
  for (const statement of SCHEMA) database.run(statement);
  const keys = new Numbering();
  for (const table of NODE_TABLES) {
    copy(database, table, NODE_COLUMNS, records, ({ file, parsed }) =>
      nodesOf(table, file, parsed.outline).map((node) => {
        keys.add(node.key);
        return nodeRow(node);
      }),
    );
  }
  for (const table of EDGE_TABLES) {
    copy(database, table, EDGE_COLUMNS, records, ({ links }) =>
      (links?.edges(table) ?? [])
        .filter(({ from, to }) => keys.find(from) !== undefined && keys.find(to) !== undefined)
        .map(({ from, to, lineOffset, guessed, owner }) => [from, to, lineOffset, guessed, owner].join(COLUMN_END)),
    );
  }
}

function nodeRow({ key, file, name }: GraphNode): string {
  const cell = (text: string): string => text.replaceAll(ROW_END, ' ').replaceAll(COLUMN_END, ' ');
  return [key, cell(file), cell(name)].join(COLUMN_END);
}

/**
 * The rows travel as one text parameter that Kuzu splits. A list parameter is ten times slower, and a CSV file would
 * need a writable disk and its path written into the statement.
 */
function copy(
  database: KuzuDatabase,
  table: string,
  columns: string,
  records: readonly JavaRecord[],
  rowsOf: (record: JavaRecord) => string[],
): void {
  const statement = `COPY ${table} FROM (
    UNWIND string_split($rows, '${ROW_END}') AS line WITH string_split(line, '${COLUMN_END}') AS cells RETURN ${columns})`;
  let chunks: string[] = [];
  let rowCount = 0;
  records.forEach((record, index) => {
    const rows = rowsOf(record);
    if (rows.length > 0) chunks.push(rows.join(ROW_END));
    rowCount += rows.length;
    if (rowCount === 0 || (rowCount < ROWS_PER_COPY && index < records.length - 1)) return;
    database.run(statement, { rows: chunks.join(ROW_END) });
    chunks = [];
    rowCount = 0;
  });
}
