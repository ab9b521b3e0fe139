import { Op, type Code, type LocalClass } from '../code';

/** The statements that can have a bearing on the type of those after them. */
const BINDS = new Set([Op.Local, Op.Function, Op.Class, Op.As, Op.Elvis, Op.Branches, Op.Return]);

/**
 * As much of an expression as decides its type. It goes into the file's declarations, so it has no lines, and an edit
 * that cannot change the type mostly leaves it as it was.
 */
export function summaryOf(code: Code): Code {
  switch (code[0]) {
    case Op.Typed:
      return [Op.Typed, 0, code[2]];
    case Op.Lambda:
      return [Op.Lambda, 0, code[2], summaryOfBlock(code[3]), code[4]];
    case Op.Block:
      return [Op.Block, 0, summaryOfBlock(code[2])];
    case Op.Call:
      return [
        Op.Call,
        0,
        code[2] && summaryOf(code[2]),
        code[3],
        code[4].map(summaryOf),
        code[5] && { ...code[5], noted: undefined },
      ];
    case Op.Class:
    case Op.Function:
      return [code[0], 0, withoutCode(code[2])];
    case Op.Object:
      return [Op.Object, 0, withoutCode(code[2]), []];
    case Op.Assign:
    case Op.For:
      return [Op.Typed, 0, 'void'];
    case Op.Jump:
      return [Op.Jump, 0, null];
    default:
      return [code[0], 0, ...code.slice(2).map(summaryOfPart)] as Code;
  }
}

function summaryOfPart(part: unknown): unknown {
  if (!Array.isArray(part)) return part;
  return typeof part[0] === 'number' ? summaryOf(part as Code) : part.map(summaryOfPart);
}

function summaryOfBlock(statements: Code[]): Code[] {
  return statements.filter(([op], index) => BINDS.has(op) || index === statements.length - 1).map(summaryOf);
}

function withoutCode({ declaration }: LocalClass): LocalClass {
  return { declaration };
}

/** Whether a body is one statement that only returns or sets a property, or hands its arguments on. */
export function isTrivial([statement, ...others]: Code[]): boolean {
  if (!statement || others.length > 0) return false;
  const value = statement[0] === Op.Return ? statement[2] : statement;
  if (value?.[0] === Op.Call) return !(value[2] && holdsCode(value[2])) && !value[4].some(holdsCode);
  if (value?.[0] === Op.Assign) return !value[4] && !holdsCode(value[2]) && !(value[3] && holdsCode(value[3]));
  return (value?.[0] === Op.Name || value?.[0] === Op.Select) && !holdsCode(value);
}

/** Whether an expression is more than a literal or a variable. */
export function holdsCode(code: Code): boolean {
  if (code[0] === Op.Select || code[0] === Op.Expect) return holdsCode(code[2]);
  return code[0] === Op.Typed
    ? code[3] !== undefined
    : code[0] !== Op.Name && code[0] !== Op.This && code[0] !== Op.Super;
}
