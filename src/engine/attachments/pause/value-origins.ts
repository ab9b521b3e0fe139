import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import type { ValueOrigin, Variable } from '../../../protocol/attachments';
import { type Statement, wordsOf } from '../../../ranking/statements';

/** How many assignments and calls a value is followed back through. */
const MOST_HOPS = 4;
/** A value that more places may have made points at none of them. */
const MOST_SOURCES = 6;

export interface PausedFrame {
  method: IndexedMethod;
  /** Up to the one at which it is paused. */
  statements: Statement[];
  variables: Variable[];
}

type Source = Pick<ValueOrigin, 'id' | 'how' | 'offset'>;

/** Where to look back from: a frame, and one of its statements. */
interface Point {
  depth: number;
  index: number;
  hops: number;
}

/** Follows each value that a frame's paused statement uses back through the source, to the places that made it. */
export function originsOf(stack: PausedFrame[], codebase: Codebase): ValueOrigin[] {
  const tracer = new Tracer(stack, codebase);
  return stack.flatMap(({ method, statements, variables }, depth) => {
    const start = { depth, index: statements.length - 1, hops: 0 };
    const used = wordsOf(statements.slice(-1).map(({ code }) => code));
    return variables.flatMap((variable) => {
      const found = tracer.sourcesOfVariable(variable.name, used, start);
      const sources = [...new Map(found.map((source) => [source.id, source])).values()];
      const shared = { ...variable, frame: method.name, depth, among: sources.length };
      return sources.length > MOST_SOURCES ? [] : sources.map((source) => ({ ...source, ...shared }));
    });
  });
}

class Tracer {
  constructor(
    private readonly stack: PausedFrame[],
    private readonly codebase: Codebase,
  ) {}

  sourcesOfVariable(name: string, used: ReadonlySet<string>, point: Point): Source[] {
    if (point.index < 0) return [];
    if (name.endsWith('()')) return this.callees(name, point);
    const [, isField, word = ''] = /^(this\.)?([^.]+)$/.exec(name) ?? [];
    if (!used.has(word)) return [];
    return isField ? this.writers(word, point) : this.sourcesOfWord(word, point);
  }

  private sourcesOfWord(word: string, { depth, index, hops }: Point): Source[] {
    const { method, statements } = this.stack[depth]!;
    if (hops > MOST_HOPS) return [];
    const given = statements.slice(0, index).map(({ code }) => valueGivenTo(word, code));
    const last = given.findLastIndex((value) => value !== undefined);
    const position = parametersOf(method).findIndex((parameter) => parameter.has(word));
    // A default value in a declaration is no assignment.
    const isDeclaration =
      position >= 0 && method.startLine + (statements[last]?.offset ?? 0) <= method.outline.nameLine;
    if (last >= 0 && !isDeclaration) {
      const sources = this.sourcesOfValue(given[last]!, { depth, index: last, hops });
      return sources.length > 0 ? sources : [{ id: method.id, how: 'assigned', offset: statements[last]!.offset }];
    }
    return position >= 0 ? this.sourcesOfArgument(position, depth, hops) : this.writers(word, { depth, index, hops });
  }

  private sourcesOfArgument(position: number, depth: number, hops: number): Source[] {
    const [{ outline }, caller] = [this.stack[depth]!.method, this.stack[depth + 1]];
    const call = caller?.statements.at(-1);
    const called = outline.kind === 'constructor' ? outline.typeName.split('.').at(-1)! : outline.simpleName;
    const argument = call && listAfter(called, call.code)[position];
    if (!caller || argument === undefined) return [];
    const sources = this.sourcesOfValue(argument, { depth: depth + 1, index: caller.statements.length - 1, hops });
    const isWritten = /^\s*(null|-?\d+)\s*$/.test(argument);
    return isWritten ? [{ id: caller.method.id, how: 'assigned', offset: call!.offset }] : sources;
  }

  /** The calls in an expression made its value. Without one, its variables did. */
  private sourcesOfValue(expression: string, point: Point): Source[] {
    const called = this.callees(expression, point);
    if (called.length > 0) return called;
    const variables = wordsOf([expression.replace(/\bthis\./g, '').replace(/\.\s*[\p{L}_$][\p{L}\p{N}_$]*/gu, '')]);
    return [...variables].flatMap((word) => this.sourcesOfWord(word, { ...point, hops: point.hops + 1 }));
  }

  /** Of several implementations, only those in the classes that the frame's variables really have. */
  private callees(expression: string, { depth, index }: Point): Source[] {
    const { method, statements, variables } = this.stack[depth]!;
    const { offset, lastOffset } = statements[index]!;
    const words = wordsOf([expression]);
    const called = this.codebase.nearby([method], 'callees').flatMap(({ method: callee, line }) => {
      const isHere = line >= method.startLine + offset && line <= method.startLine + lastOffset;
      return isHere && words.has(callee.outline.simpleName) ? callee : [];
    });
    const classes = new Set(variables.map(({ value }) => /([^\s.$@]+)(?:@| \(id)/.exec(value)?.[1]));
    return called.flatMap((callee) => {
      const overriders = this.codebase.nearby([callee], 'overriders').map(({ method }) => method);
      const bodies = [callee, ...overriders].filter(({ outline }) => outline.hasBody);
      const present = bodies.filter(({ outline }) => classes.has(outline.typeName.split('.').at(-1)));
      return (present.length > 0 ? present : bodies).map(({ id }) => ({ id, how: 'returned' as const }));
    });
  }

  private writers(word: string, { depth }: Point): Source[] {
    return this.codebase
      .nearby([this.stack[depth]!.method], 'writers')
      .filter(({ field }) => field?.endsWith(`.${word}`))
      .map(({ method, line }) => ({ id: method.id, how: 'wrote', offset: line - method.startLine }));
  }
}

/** The right side of an assignment to a variable, or what a loop takes it from. */
function valueGivenTo(word: string, code: string): string | undefined {
  const name = `(?<![\\p{L}\\p{N}_$.])${word.replace(/[^\p{L}\p{N}_]/gu, (sign) => (sign === '$' ? '\\$' : '.'))}`;
  const assignment = `${name}\\s*(?::[^=(,;]+)?[-+*/%|&]?=(?!=)`;
  const loop = `\\bfor\\s*\\([^:;]*${name}\\s*(?::| in )`;
  return new RegExp(`(?:${assignment}|${loop})([^;{]*)`, 'u').exec(code)?.[1];
}

/** The words of each parameter. */
function parametersOf({ signature }: IndexedMethod): Set<string>[] {
  let list = signature.slice(signature.indexOf('('));
  for (let before = ''; before !== list;) [before, list] = [list, list.replace(/<[^<>]*>/g, '')];
  return signature.includes('(') ? listAfter('', list).map((parameter) => wordsOf([parameter])) : [];
}

/** What stands between the commas in the parentheses after a name. */
function listAfter(name: string, code: string): string[] {
  const start = code.indexOf(`${name}(`);
  const items = [''];
  let depth = 0;
  for (const character of start < 0 ? '' : code.slice(start + name.length + 1)) {
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (depth < 0) return items;
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return [];
}
