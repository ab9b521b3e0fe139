import { simpleNameOf, type Place, type Type } from '../program/members';
import type { Program } from '../program/program';
import { textOf } from '../program/values';

/** A method of a bean. */
export interface JoinPoint {
  method: Place;
  type: Type;
  beanNames: readonly string[];
}

/** 1 if it matches, 0 if not, and `MAYBE` if only the running application can tell. */
export type Pointcut = (point: JoinPoint) => number;

const MAYBE = 0.5;
const MAX_DEPTH = 20;
/** A designator with what is in its parentheses, or an operator. */
const TOKEN = /(@?[\w.$]+)(?<!\b(?:and|or|not))\s*\(((?:[^()]|\([^()]*\))*)\)|&&|\|\||[!()]|\b(?:and|or|not)\b/g;
const EXECUTION =
  /^((?:!?@[\w.$]+\s+)*)((?:!?(?:public|protected|private|static|final)\s+)*)(\S+)\s+(?:([^\s(]*?)(\.\.?))?([\w*$]+)\s*\(([^()]*)\)/;

/** Reads the part of AspectJ's language that Spring supports. `owner` is the method that it is written on. */
export function readPointcut(program: Program, owner: Place, expression: string, depth = 0): Pointcut {
  const tokens = [...expression.matchAll(TOKEN)];
  const takes = (...words: string[]): boolean => words.includes(tokens[0]?.[0] ?? '') && tokens.shift() !== undefined;
  const list = (words: string[], read: () => Pointcut, join: (...values: number[]) => number): Pointcut => {
    const parts = [read()];
    while (takes(...words)) parts.push(read());
    return (point) => join(...parts.map((part) => part(point)));
  };
  const any = (level: number): Pointcut =>
    list(['||', 'or'], () => list(['&&', 'and'], () => one(level), Math.min), Math.max);
  const one = (level: number): Pointcut => {
    if (level > MAX_DEPTH) return () => 0;
    if (takes('!', 'not')) {
      const negated = one(level + 1);
      return (point) => 1 - negated(point);
    }
    if (takes('(')) {
      const inner = any(level + 1);
      takes(')');
      return inner;
    }
    const [, name, body] = tokens.shift() ?? [];
    return name ? designator(program, owner, name, body!.trim(), level) : () => 0;
  };
  return any(depth);
}

function designator(program: Program, owner: Place, name: string, body: string, depth: number): Pointcut {
  // A parameter's name stands for its type.
  const fits = typePattern(owner.details?.parameters.find((parameter) => parameter.name === body)?.type.name ?? body);
  const marks = (member: Place | Type): number =>
    Number(program.markings(member).some(({ written }) => fits(written.type.name)));
  switch (name) {
    case 'execution':
      return execution(program, body);
    case 'within':
      if (body.startsWith('@')) return designator(program, owner, '@within', body.slice(1).split(/\s/)[0]!, depth);
      return ({ method }) => Number(namesOf(program, method.type!, body.endsWith('+')).some(fits));
    case 'this':
    case 'target':
      return ({ type }) => Number(namesOf(program, type, true).some(fits));
    case '@annotation':
      return ({ method }) => marks(method);
    case '@within':
    case '@target':
      return ({ type }) => marks(type);
    case 'bean':
      return ({ beanNames }) => Number(beanNames.some(fits));
    case 'args':
    case '@args':
      return ({ method }) => (body === '..' ? 1 : parametersFit(body.replace(/[\w.$]*\w/g, '*'), method) ? MAYBE : 0);
  }
  const dot = name.lastIndexOf('.');
  const [named] = program.methodsNamed(
    dot < 0 ? owner.type : program.typesNamed(name.slice(0, dot))[0],
    name.slice(dot + 1),
  );
  const expression = named && textOf(program.marking(named, 'Pointcut')?.arguments.value);
  return expression ? readPointcut(program, named, expression, depth + 4) : () => 0;
}

function execution(program: Program, body: string): Pointcut {
  const [, annotations = '', modifiers = '', returns = '', declarer, dots, name, parameters = ''] =
    EXECUTION.exec(body) ?? [];
  if (!name) return () => 0;
  const [nameFits, returnFits] = [typePattern(name), typePattern(returns)];
  const declarerFits = declarer ? typePattern(dots === '..' ? `${declarer}..*` : declarer) : () => true;
  const conditions = `${annotations} ${modifiers}`.match(/\S+/g) ?? [];
  return ({ method, type }) => {
    const { simpleName, visibility } = method.outline;
    const holds = (condition: string): boolean => {
      if (condition.startsWith('!')) return !holds(condition.slice(1));
      if (!condition.startsWith('@')) return condition === visibility;
      return program.markings(method).some(({ written }) => typePattern(condition.slice(1))(written.type.name));
    };
    if (!nameFits(simpleName) || !conditions.every(holds) || !parametersFit(parameters, method)) return 0;
    const declarers = declarer?.endsWith('+')
      ? namesOf(program, type, true)
      : program.methodsNamed(type, simpleName).map((declaration) => declaration.type!.qualifiedName);
    if (!declarers.some(declarerFits)) return 0;
    if (returns === '*') return 1;
    return !method.details || /[+!<]/.test(returns) ? MAYBE : Number(returnFits(method.details.returns.name));
  };
}

function parametersFit(patterns: string, { outline }: Place): boolean {
  const source = (patterns.match(/[^,\s]+/g) ?? []).map((name) =>
    name === '..' ? '(?:[^,]+,)*' : `${name.includes('*') ? '[^,]+' : simpleNameOf({ name }).replace(/\W/g, '\\$&')},`,
  );
  return new RegExp(`^${source.join('')}$`).test(outline.parameterTypes.map((type) => `${type},`).join(''));
}

function namesOf(program: Program, type: Type, withSupertypes: boolean): string[] {
  return [type.qualifiedName, ...(withSupertypes ? program.writtenSupertypes(type).map(({ name }) => name) : [])];
}

/** `*` stands for part of a name and `..` for any packages. Where either side lacks its package, simple names decide. */
function typePattern(pattern: string): (name: string) => boolean {
  const bare = pattern.replace(/\+$/, '');
  const source = bare.replace(/\.\.|\W/g, (sign) =>
    sign === '..' ? '\\.(?:.*\\.)?' : sign === '*' ? '[^.]*' : `\\${sign}`,
  );
  const expression = new RegExp(`^${source}$`);
  return (name) =>
    expression.test(bare.includes('.') ? name : simpleNameOf({ name })) || name === simpleNameOf({ name: bare });
}
