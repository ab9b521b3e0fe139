import type { Frame } from '../report';
import { SOURCE_ENDING } from '../source-files';

const BETWEEN_CELLS = /\s{0,200}[|\t]\s{0,200}| {2,200}/;
/** In the order in which a cell is tried. A row's number and a mark for native methods say nothing. */
const CELLS = [
  /^(?:[YN]|[Yy]es|[Nn]o|true|false|#\d{1,4}|\d{1,4}\.)$/,
  /^(?<line>-?\d{1,6})$/,
  new RegExp(`^(?<fileName>[\\w$-]{1,200}\\.${SOURCE_ENDING})(?::(?<line>-?\\d{1,6}))?$`),
  /^(?<className>(?:[a-z]\w{0,60}\.){1,20}[A-Z][\p{L}\d_$]{0,200})(?::(?<line>-?\d{1,6}))?$/u,
  /^(?<methodName>[\p{Ll}_$][\p{L}\d_$-]{0,200}|<(?:cl)?init>)(?:\(\))?$/u,
];
const COLUMN_NAME = /\b(?:Method|Function|Class|Native|File|Line|Source|name|number)\b/gi;
const MAX_ROW_LENGTH = 600;

/** A frame whose class, method and line stand in columns, in any order. */
export function frameInRow(row: string): Frame | undefined {
  if (row.length > MAX_ROW_LENGTH || !/\S(?: {2}| ?[|\t])/.test(row) || !/\.[A-Z]/.test(row)) return undefined;
  const parts: Record<string, string> = {};
  for (const cell of row.trim().split(BETWEEN_CELLS).filter(Boolean)) {
    const match = CELLS.map((pattern) => pattern.exec(cell)).find(Boolean);
    if (!match || (parts.methodName && match.groups?.methodName)) return undefined;
    for (const [name, value] of Object.entries(match.groups ?? {})) if (value) parts[name] = value;
  }
  const { className, methodName, fileName, line } = parts;
  if (!className || !methodName || !line) return undefined;
  return { className, methodName, ...(fileName && { fileName }), ...(Number(line) > 0 && { line: Number(line) }) };
}

export function isHeadOfFrameTable(row: string): boolean {
  if (row.length > MAX_ROW_LENGTH || !/\bLine\b/.test(row) || !/\b(?:Method|Function)\b/.test(row)) return false;
  return !/[A-Za-z]/.test(row.replace(COLUMN_NAME, ''));
}
