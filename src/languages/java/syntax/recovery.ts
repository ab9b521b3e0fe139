import { QUOTED } from './comments';
import type { SyntaxTree } from '../../parsing/tree';

/*
 * Where the grammar fails, it is shown an altered text of the same length. Names, literals and lines are still read
 * from the true text, so an alteration only has to give the tree the right shape.
 */

export function parseLeniently(text: string, parse: (text: string) => SyntaxTree): SyntaxTree {
  const first = parse(text);
  if (first.errorOffsets.length === 0) return first;
  const plain = text.replace(new RegExp(QUOTED, 'g'), (quoted) => quoted.replace(/[{};]/g, ' '));
  const known = inKnownSyntax(plain);
  const tree = known === plain ? first : better(parse(known), first);
  const balanced = withMissingBraces(known);
  if (balanced === known) return tree;
  return { root: better(parse(balanced), tree).root, errorOffsets: tree.errorOffsets };
}

function better(retry: SyntaxTree, before: SyntaxTree): SyntaxTree {
  return retry.errorOffsets.length <= before.errorOffsets.length ? retry : before;
}

function blank(text: string): string {
  return ' '.repeat(text.length);
}

/** Rewrites valid Java that the grammar does not know. */
function inKnownSyntax(text: string): string {
  return text
    .replace(/\bimport\s+module\s+[\w.]+\s*;/g, blank)
    .replace(/(?:@\w+(?:\.\w+)*(?:\([^()]*\))?\s*){1,5}(?=\.\.\.)/g, blank)
    .replace(/\b\d\w*_\w*/g, (number) => number.replaceAll('_', '0'))
    .replace(/\\(?=u+[\da-fA-F]{4})/g, '$$')
    .replace(/(?<=[;}]\s{0,200})\b(?:super|this)(?=\s*\()/g, (keyword) => `$${keyword.slice(1)}`)
    .replace(/\b(?:case|instanceof)\s[^;{:]{1,500}?(?=->|[;{:])/g, inKnownPatternSyntax);
}

function inKnownPatternSyntax(pattern: string): string {
  return pattern
    .replace(/\bfinal\b|@[\w.]+(?:\([^()]*\))?/g, blank)
    .replace(/(?<=(?:case|instanceof|[(,])\s*)(?:\w+\.)+[A-Z]\w*(?=\s*\()/g, (name) => name.split('.').join('$'))
    .replace(/(?<=^case\s+[\w.$<>?]+(?:\s+_|\((?:[^()]|\([^()]*\))*\))\s*),[^]*?(?=\bwhen\b|$)/, blank);
}

/** Closes blocks where the indentation says that they end, or an unfinished method would swallow those after it. */
function withMissingBraces(text: string): string {
  let missing = text.split('{').length - text.split('}').length;
  if (missing <= 0) return text;
  const characters = text.split('');
  /** For each open block, the indentation of the statement that opened it. */
  const open: number[] = [];
  let statementIndent = Infinity;
  let gap = 0;
  for (const { 1: indentation = '', 2: line = '', index } of text.matchAll(/^([ \t]*)(\S(?:.*\S)?)/gm)) {
    const indent = indentation.length;
    const mayAlign = /^([{}]|case\b|default\s*[:-]|\w+:)/.test(line) || statementIndent !== Infinity;
    while (missing > 0 && open.length > 1 && gap < index + indent && indent + Number(mayAlign) <= (open.at(-1) ?? 0)) {
      characters[gap++] = '}';
      open.pop();
      missing--;
    }
    for (const [token] of line.matchAll(/[{};]|[^{};\s][^{};]*/g)) {
      statementIndent = Math.min(statementIndent, indent);
      if (token === '{') open.push(statementIndent);
      if (token === '}') open.pop();
      if ('{};'.includes(token)) statementIndent = Infinity;
    }
    gap = index + indent + line.length;
  }
  return characters.join('') + '}'.repeat(missing);
}
