const LITERAL_OR_COMMENT = /\/\/.*|\/\*[^]*?\*\/|"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g;

export interface Span {
  start: number;
  end: number;
}

/** A declaration at one level of braces. It starts after its comments, which start at `docStart`. */
export interface Declaration extends Span {
  docStart: number;
  /** For a class or its like: its name, and what lies between its braces. */
  type?: { name: string; body: Span };
  /** For a field: its name. */
  field?: string;
}

/** The same text with comments as blanks and literals as quotes, so that braces in them are not counted. */
export function maskText(code: string): string {
  return code.replace(LITERAL_OR_COMMENT, (text) => text.replace(/[^\n]/g, text.startsWith('/') ? ' ' : '"'));
}

/** Equal for two texts that differ only in comments and layout. */
export function essenceOf(code: string): string {
  const literals: string[] = [];
  const rest = code.replace(LITERAL_OR_COMMENT, (text) => (text.startsWith('/') ? ' ' : `"${literals.push(text)}"`));
  return [rest.match(/[\p{L}\p{N}_$]+|[=!<>&|+-]+|\S/gu)?.join(' '), ...literals].join('\n');
}

export function countWord(text: string, word: string): number {
  return text.split(/[^\p{L}\p{N}_$]+/u).filter((other) => other === word).length;
}

export function typeNamesIn(code: string): string[] {
  return maskText(code).match(/(?<=\b(?:class|interface|enum|record)\s{1,9})[\p{L}\p{N}_$]+/gu) ?? [];
}

/** `Inner` for `Outer.Inner`. */
export function simpleNameOf(typeName: string): string {
  return typeName.slice(typeName.lastIndexOf('.') + 1);
}

export function indentationOf(line: string): string {
  return /^[ \t]*/.exec(line)![0];
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/**
 * Splits code by its braces and semicolons alone. A model's fragment is no compilation unit, and outlines hold no
 * place for most fields. What never closes is left out.
 */
export function declarationsIn(code: string, within: Span = { start: 0, end: code.length }): Declaration[] {
  const masked = maskText(code);
  const declarations: Declaration[] = [];
  const continues = /\s*[;,.)]/y;
  let [from, braces, parentheses] = [within.start, 0, 0];
  for (let at = from; at < within.end; at++) {
    const sign = masked[at];
    if (sign === '{' || sign === '}') braces += sign === '{' ? 1 : -1;
    if (braces === 0 && (sign === '(' || sign === ')')) parentheses += sign === '(' ? 1 : -1;
    if (braces < 0) [from, braces] = [at + 1, 0];
    else if (braces === 0 && parentheses <= 0 && (sign === ';' || sign === '}')) {
      continues.lastIndex = at + 1;
      if (sign === '}' && continues.test(masked)) continue;
      declarations.push(describe(code, masked, { start: from, end: at + 1 }));
      [from, parentheses] = [at + 1, 0];
    }
  }
  return declarations;
}

/** The declarations of every level, each with the name of the type that holds it. */
export function allDeclarationsIn(code: string, within?: Span, owner?: string): (Declaration & { owner?: string })[] {
  return declarationsIn(code, within).flatMap((declaration) => [
    { ...declaration, owner },
    ...(declaration.type ? allDeclarationsIn(code, declaration.type.body, declaration.type.name) : []),
  ]);
}

function describe(code: string, masked: string, { start: from, end }: Span): Declaration {
  const start = from + masked.slice(from, end).search(/\S/);
  const place = { start, end, docStart: from + code.slice(from, end).search(/\S/) };
  const text = masked.slice(start, end).replace(/@[\w.]+\s*\([^()]*\)/g, (annotation) => ' '.repeat(annotation.length));
  const type = /^[^{(=]*?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)[^{]*\{/u.exec(text);
  if (type) {
    const body = { start: start + type[0].length, end: start + text.lastIndexOf('}') };
    return { ...place, type: { name: type[1]!, body } };
  }
  const field = /^(?!(?:import|package|return|throw)\b)[^(={]*[\w>\]]\s+([\p{L}\p{N}_$]+)\s*[=;]/u.exec(text);
  return { ...place, field: field?.[1] };
}
