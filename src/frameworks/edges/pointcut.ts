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
  const list = (words: string[], read: () => Pointcut, join: typeof Math.min, final: number): Pointcut => {
    const parts = [read()];
    while (takes(...words)) parts.push(read());
    return (point) => parts.reduce((fit, part) => (fit === final ? fit : join(fit, part(point))), 1 - final);
  };
  const all = (level: number): Pointcut => list(['&&', 'and'], () => one(level), Math.min, 0);
  const any = (level: number): Pointcut => list(['||', 'or'], () => all(level), Math.max, 1);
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
      return argumentsFit(program, owner, body);
    case '@args':
      return () => MAYBE;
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
  const [nameFits, returnFits, parametersFit] = [
    typePattern(name),
    typePattern(returns),
    parametersPattern(parameters),
  ];
  const declarerFits = declarer ? typePattern(dots === '..' ? `${declarer}..*` : declarer) : () => true;
  const conditions = `${annotations} ${modifiers}`.match(/\S+/g) ?? [];
  return ({ method, type }) => {
    const { simpleName, visibility } = method.outline;
    const holds = (condition: string): boolean => {
      if (condition.startsWith('!')) return !holds(condition.slice(1));
      if (!condition.startsWith('@')) return condition === visibility;
      return program.markings(method).some(({ written }) => typePattern(condition.slice(1))(written.type.name));
    };
    if (!nameFits(simpleName) || !conditions.every(holds) || !parametersFit(method)) return 0;
    const declares = (owner: Type): boolean => owner.methods.some(({ outline }) => outline.simpleName === simpleName);
    const isDeclared = declarer?.endsWith('+')
      ? namesOf(program, type, true).some(declarerFits)
      : program.ancestry(type).some((owner) => declarerFits(owner.qualifiedName) && declares(owner));
    if (!isDeclared) return 0;
    if (returns === '*') return 1;
    return !method.details || /[+!<]/.test(returns) ? MAYBE : Number(returnFits(method.details.returns.name));
  };
}

/** Where the declared types differ but one extends the other, the values decide. */
function argumentsFit(program: Program, owner: Place, body: string): Pointcut {
  const wanted = (body.match(/[^,\s]+/g) ?? []).map(
    (name) => owner.details?.parameters.find((parameter) => parameter.name === name)?.type ?? { name },
  );
  const countFits = parametersPattern(wanted.map(({ name }) => (name === '..' ? name : '*')).join());
  const open = wanted.findIndex(({ name }) => name === '..');
  return ({ method }) => {
    if (!countFits(method)) return 0;
    const fits = wanted.map((type, index) => {
      const given = method.details?.parameters.at(open >= 0 && index > open ? index - wanted.length : index)?.type;
      if (/^(\.\.|\*|(.*\.)?(Object|Any))$/.test(type.name) || (given && program.isA(given, type))) return 1;
      return given && (given.reference ?? type.reference) && !program.isA(type, given) ? 0 : MAYBE;
    });
    return Math.min(1, ...fits);
  };
}

function parametersPattern(patterns: string): (method: Place) => boolean {
  const source = (patterns.match(/[^,\s]+/g) ?? []).map((name) =>
    name === '..' ? '(?:[^,]+,)*' : `${name.includes('*') ? '[^,]+' : simpleNameOf({ name }).replace(/\W/g, '\\$&')},`,
  );
  const expression = new RegExp(`^${source.join('')}$`);
  return ({ outline }) => expression.test(outline.parameterTypes.map((type) => `${type},`).join(''));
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
