import type { MethodOutline, Outline } from '../../facts/outline';

/**
 * Methods are cached as rows without their property names. That is a third of the text, and reading it is the largest
 * part of reopening a workspace.
 */
export function outlineToJson({ methods, ...rest }: Outline): string {
  return JSON.stringify({ ...rest, rows: methods.map(rowOf) });
}

export function outlineFromJson(json: string): Outline {
  const { rows, ...rest } = JSON.parse(json) as Omit<Outline, 'methods'> & { rows: MethodRow[] };
  return { ...rest, methods: rows.map(methodOf) };
}

const COMMON_KINDS: readonly string[] = ['method', 'constructor', 'initializer', 'field'];
const VISIBILITIES = ['public', 'protected', 'package', 'private'] as const;
const Flag = { isStatic: 1, isDeprecated: 2, hasBody: 4, isTrivial: 8 } as const;
/** Shared by all methods that have none. Outlines are never changed. */
const NONE: never[] = [];

type MethodRow = [
  key: string,
  typeName: string,
  simpleName: string,
  signature: string,
  kind: number | string,
  visibility: number,
  flags: number,
  startLine: number,
  endLine: number,
  docStart: number,
  start: number,
  end: number,
  branches: number,
  enclosing: number | null,
  parameterTypes: string[] | 0,
  throws: string[] | 0,
  literals: MethodOutline['literals'] | 0,
  linesBeforeName: number,
  jvmNames: string[] | 0,
];

function rowOf(method: MethodOutline): MethodRow {
  return [
    method.key,
    method.typeName,
    method.simpleName,
    method.signature,
    COMMON_KINDS.includes(method.kind) ? COMMON_KINDS.indexOf(method.kind) : method.kind,
    VISIBILITIES.indexOf(method.visibility),
    (method.isStatic ? Flag.isStatic : 0) |
      (method.isDeprecated ? Flag.isDeprecated : 0) |
      (method.hasBody ? Flag.hasBody : 0) |
      (method.isTrivial ? Flag.isTrivial : 0),
    method.startLine,
    method.endLine,
    method.docStart,
    method.start,
    method.end,
    method.branches,
    method.enclosing ?? null,
    method.parameterTypes.length > 0 ? method.parameterTypes : 0,
    method.throws.length > 0 ? method.throws : 0,
    method.literals.length > 0 ? method.literals : 0,
    method.nameLine - method.startLine,
    method.jvmNames ?? 0,
  ];
}

/** Thanks to `satisfies`, a property added to the outline does not compile until it is cached too. */
function methodOf(row: MethodRow): MethodOutline {
  return {
    key: row[0],
    typeName: row[1],
    simpleName: row[2],
    signature: row[3],
    kind: typeof row[4] === 'number' ? COMMON_KINDS[row[4]]! : row[4],
    visibility: VISIBILITIES[row[5]]!,
    isStatic: (row[6] & Flag.isStatic) !== 0,
    isDeprecated: (row[6] & Flag.isDeprecated) !== 0,
    hasBody: (row[6] & Flag.hasBody) !== 0,
    isTrivial: (row[6] & Flag.isTrivial) !== 0,
    startLine: row[7],
    nameLine: row[7] + row[17],
    endLine: row[8],
    docStart: row[9],
    start: row[10],
    end: row[11],
    branches: row[12],
    enclosing: row[13] ?? undefined,
    parameterTypes: row[14] || NONE,
    throws: row[15] || NONE,
    literals: row[16] || NONE,
    jvmNames: row[18] || undefined,
  } satisfies Record<keyof MethodOutline, unknown>;
}
