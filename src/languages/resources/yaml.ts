import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, visit, type Document, type Node } from 'yaml';
import { LimitError } from '../limits';
import type { Property } from './properties';
import type { Resource, Span } from './resource';

const MAX_DEPTH = 100;
/** A few aliases can stand for billions of values. */
const MAX_VALUES = 100_000;
/** Maven fills in `@project.version@` before the file is read, and YAML lets no plain value begin so. */
const BUILD_PLACEHOLDER = /(?<=[:-][ \t]{1,40})@(?=[\w.-]+@)/g;
/** Tabs in the indentation, and no-break spaces from a web page. */
const FALSE_SPACES = /^[ \t\u00a0]+|(?<=[:-])\u00a0/gm;

/** The values of each document under the keys that Spring gives them, such as `app.hosts[0].name`. */
export function readYaml({ text, errors }: Resource): Property[][] {
  let documents = parse(text);
  for (const { pos } of documents.flatMap((document) => document.errors)) errors.push(pos[0]);
  // The file is broken, and may well be the fault. Its settings are still those that its author meant.
  if (errors.length > 0) documents = parse(text.replace(FALSE_SPACES, (run) => ' '.repeat(run.length)));
  let values = 0;
  return documents.map((document) => {
    const properties: Property[] = [];
    const targets = aliasTargets(document);
    // What an alias brings in stands where the alias does.
    const flatten = (node: unknown, key: string, depth: number, start?: number, alias?: Span): void => {
      if (depth > MAX_DEPTH) throw new LimitError(`its keys or aliases are nested more than ${MAX_DEPTH} deep`);
      if (++values > MAX_VALUES) throw new LimitError(`it has more than ${MAX_VALUES} values, counting aliases`);
      if (!isNode(node) || !node.range) return;
      const span = alias ?? { start: start ?? node.range[0], end: trimmedEnd(text, node.range[1]) };
      if (isAlias(node)) flatten(targets.get(node), key, depth + 1, start, span);
      else if (isSeq(node)) {
        node.items.forEach((item, index) => flatten(item, `${key}[${index}]`, depth + 1, undefined, alias));
      } else if (isMap(node)) {
        for (const { key: name, value } of node.items) {
          if (!isScalar(name)) continue;
          const isMerge = name.value === '<<';
          const path = isMerge ? key : `${key}${key && '.'}${String(name.value)}`;
          for (const item of isMerge && isSeq(value) ? value.items : [value]) {
            flatten(item, path, depth + 1, name.range?.[0], alias);
          }
        }
      } else if (key) {
        const isFilledByBuild = text[node.range[0]] === '@';
        const value = isFilledByBuild ? text.slice(node.range[0], node.range[1]) : String(node.value ?? '');
        properties.push({ key, value, ...span });
      }
    };
    flatten(document.contents, '', 0);
    return properties;
  });
}

function parse(text: string): Document[] {
  return parseAllDocuments(text.replace(BUILD_PLACEHOLDER, '_'), { schema: 'failsafe', uniqueKeys: false });
}

/** One pass for all aliases, where the library would make one for each. */
function aliasTargets(document: Document): Map<Node, Node | undefined> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Node, Node | undefined>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

function trimmedEnd(text: string, end: number): number {
  while (end > 0 && /\s/.test(text[end - 1]!)) end--;
  return end;
}
