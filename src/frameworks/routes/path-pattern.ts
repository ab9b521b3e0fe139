/** A variable, whose regular expression may hold braces of its own, or a wildcard. */
const VARIABLE = /\{(?:[^{}\\]|\\.|\{[^{}]*\})*\}|\*+|\?/g;
const SEGMENT = /(?:\{(?:[^{}\\]|\\.|\{[^{}]*\})*\}|[^/])+/g;
/** How people write a value that they leave open: `{id}`, `:id`, `<id>`, `${id}`, `[id]` or `*`. */
const OPEN_VALUE = /^(?:\$?\{.*\}|:\w+|<.*>|\[.*\]|\*)$/;
const MAX_CHECKED_LENGTH = 200;
/** Such an expression can take exponential time. */
const NESTED_REPEAT = /[+*}]\)[+*{]/;

/** Stands for segments that only the running application knows, such as a library's constant. */
export const UNKNOWN_PART = '{*unknown}';

/** In rising order of what a segment lets through. */
enum Width {
  Literal,
  Mixed,
  Checked,
  Variable,
  Wildcard,
  Rest,
}

interface Segment {
  width: Width;
  text: string;
  accepts(value: string): boolean;
}

/** A pattern of paths in Spring's notation, into which the other frameworks' are translated. */
export class PathPattern {
  /** A path without this segment cannot match, which rules most patterns out at once. */
  readonly lastLiteral?: string;
  private readonly segments: Segment[];

  constructor(readonly text: string) {
    this.segments = (text.match(SEGMENT) ?? []).map(segmentOf);
    this.lastLiteral = this.segments.findLast(({ width }) => width === Width.Literal)?.text;
  }

  get literalSegments(): number {
    return this.count(Width.Literal);
  }

  get isOpenEnded(): boolean {
    return this.count(Width.Rest) > 0;
  }

  matches(values: readonly string[]): boolean {
    // The numbers of values that the segments so far can have taken.
    let taken = [0];
    for (const { width, accepts } of this.segments) {
      if (taken.length === 0) return false;
      taken =
        width === Width.Rest
          ? Array.from({ length: values.length + 1 - taken[0]! }, (_, index) => taken[0]! + index)
          : taken.filter((count) => count < values.length && accepts(values[count]!)).map((count) => count + 1);
    }
    return taken.includes(values.length);
  }

  /** How many of the values are open ones that repeat the pattern's own spelling. */
  countEchoes(values: readonly string[]): number {
    const nameOf = (text: string): string | undefined => /\w+/.exec(text)?.[0];
    return this.segments.filter(
      ({ text }, index) => OPEN_VALUE.test(values[index] ?? '') && nameOf(text) === nameOf(values[index]!),
    ).length;
  }

  /**
   * Lower is more specific, compared from the left. As in Spring, an open end comes last and the longer of two first;
   * then come fewer wildcards, fewer variables and more fixed text. As in JAX-RS, a checked variable settles a tie.
   */
  get breadth(): number[] {
    const holes = this.text.match(VARIABLE) ?? [];
    const length = this.text.replace(VARIABLE, '_').length;
    const wildcards = holes.filter((hole) => hole === '*').length;
    const variables = holes.filter((hole) => hole.startsWith('{')).length;
    const openness = this.isOpenEnded ? [1, -length] : [0, 0];
    return [...openness, wildcards, variables, -length, -this.count(Width.Checked)];
  }

  private count(width: Width): number {
    return this.segments.filter((segment) => segment.width === width).length;
  }
}

function segmentOf(text: string): Segment {
  if (/^(\*\*|\{\*\w*\})$/.test(text)) return { width: Width.Rest, text, accepts: () => true };
  const holes = text.match(VARIABLE);
  if (!holes) return { width: Width.Literal, text, accepts: (value) => value === text };
  const literals = text.split(VARIABLE).map((literal) => literal.replace(/[^\w]/g, '\\$&'));
  const source = literals.map((literal, index) => literal + expressionOf(holes[index])).join('');
  const width =
    holes[0] !== text
      ? Width.Mixed
      : text === '*'
        ? Width.Wildcard
        : text.includes(':')
          ? Width.Checked
          : Width.Variable;
  const expression = new RegExp(`^${source}$`, 's');
  return {
    width,
    text,
    accepts: (value) =>
      width >= Width.Variable ||
      (width === Width.Checked && OPEN_VALUE.test(value)) ||
      value === text ||
      (value.length <= MAX_CHECKED_LENGTH && expression.test(value)),
  };
}

function expressionOf(hole: string | undefined): string {
  if (hole === undefined) return '';
  if (!hole.startsWith('{')) return hole === '?' ? '.' : '.*';
  const own = /^\{[^:]*:(.*)\}$/s.exec(hole)?.[1];
  return own && isUsable(own) ? `(?:${own})` : '.+';
}

/** Java has forms that JavaScript lacks or reads otherwise. Such an expression lets any value through. */
function isUsable(expression: string): boolean {
  if (NESTED_REPEAT.test(expression) || /\\[pPQAZzhH]|&&|\(\?</.test(expression)) return false;
  try {
    return Boolean(new RegExp(expression));
  } catch {
    return false;
  }
}

/** One path of several parts, with a slash at its start and none doubled. The last part keeps a slash at its end. */
export function joinPaths(...parts: readonly string[]): string {
  const joined = parts
    .filter(Boolean)
    .reduce((path, part) => `${path.replace(/\/\*?$/, '')}/${part.replace(/^\/+/, '')}`, '');
  return joined || '/';
}
