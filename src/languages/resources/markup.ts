import { Parser } from 'htmlparser2';
import { LimitError } from '../limits';
import type { Span } from './resource';

const MAX_DEPTH = 500;

export interface Element extends Span {
  /** With its prefix: `context:component-scan`. */
  name: string;
  attributes: Map<string, { value: string; start: number }>;
  /** Where the comment just before it begins, or else `start`. */
  docStart: number;
  /** False if the tag of another element, or the end of the file, ended it. */
  isClosed: boolean;
  parent?: Element;
  children: Element[];
  /** The runs of text between the tags within it, at any depth, with entities decoded. */
  texts(): Text[];
  descendants(): Element[];
}

export interface Text extends Span {
  text: string;
  parent: Element;
}

/**
 * Reads XML or HTML as far as it makes sense, and returns an unnamed element around all of it. The parser knows no
 * document types, so it neither loads nor expands any entity but the predefined ones.
 */
export function readMarkup(source: string, dialect: 'xml' | 'html'): Element {
  const elements: Element[] = [];
  const texts: Text[] = [];
  const open: { element: Element; finish(): void }[] = [];
  let attributes: Element['attributes'] = new Map();
  let comment: Span | undefined;

  const begin = (name: string, start: number): void => {
    if (open.length > MAX_DEPTH) throw new LimitError(`its elements are nested more than ${MAX_DEPTH} deep`);
    const parent = open.at(-1)?.element;
    const docStart = comment && source.slice(comment.end, start).trim() === '' ? comment.start : start;
    const [firstElement, firstText] = [elements.length + 1, texts.length];
    let lastElement: number | undefined, lastText: number | undefined;
    const element: Element = {
      name,
      attributes,
      parent,
      docStart,
      start,
      end: source.length,
      isClosed: false,
      children: [],
      texts: () => texts.slice(firstText, lastText),
      descendants: () => elements.slice(firstElement, lastElement),
    };
    [attributes, comment] = [new Map(), undefined];
    elements.push(element);
    parent?.children.push(element);
    open.push({ element, finish: () => void ([lastElement, lastText] = [elements.length, texts.length]) });
  };

  begin('', 0);
  const parser: Parser = new Parser(
    {
      onattribute: (name, value) => void attributes.set(name, { value, start: parser.startIndex }),
      onopentag: (name) => begin(name, parser.startIndex),
      oncomment: () => void (comment = { start: parser.startIndex, end: parser.endIndex + 1 }),
      ontext(text) {
        const [parent, last] = [open.at(-1)!.element, texts.at(-1)];
        const [start, end] = [parser.startIndex, parser.endIndex + 1];
        if (last?.parent === parent && last.end >= start) Object.assign(last, { text: last.text + text, end });
        else texts.push({ text, start, end, parent });
      },
      onclosetag(name, isImplied) {
        // A tag that is cut off by the end of the file is closed without having been opened.
        if (open.length === 1 || open.at(-1)!.element.name !== name) return;
        const { element, finish } = open.pop()!;
        const isEndedByAnother = isImplied && parser.startIndex > element.start;
        const end = isEndedByAnother ? parser.startIndex : source.indexOf('>', parser.endIndex) + 1;
        if (end > element.start) element.end = Math.min(end, source.length);
        element.isClosed = !isImplied || (source.endsWith('/>', element.end) && !isEndedByAnother);
        finish();
      },
    },
    { xmlMode: dialect === 'xml', recognizeSelfClosing: true },
  );
  parser.end(source);
  return elements[0]!;
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attributes.get(name)?.value.trim();
}

export function localName({ name }: Element): string {
  return name.slice(name.indexOf(':') + 1);
}

export function textOf(element: Element): string {
  return element
    .texts()
    .map(({ text }) => text)
    .join('')
    .trim();
}

export function childrenNamed(element: Element, name: string): Element[] {
  return element.children.filter((child) => localName(child) === name);
}

/** The text of the first child with this name. */
export function childText(element: Element, name: string): string | undefined {
  return childrenNamed(element, name).map(textOf)[0];
}

export function spanOf({ docStart, start, end }: Element): Span & { docStart: number } {
  return { docStart, start, end };
}

/** Each line of the texts that holds a letter, with where it begins. */
export function wordedLines(texts: readonly Text[], source: string): { text: string; start: number }[] {
  return texts.flatMap(({ text, start }) => {
    let next = start;
    return text.split('\n').flatMap((line) => {
      const lineStart = next;
      next = source.indexOf('\n', next) + 1;
      return /\p{L}/u.test(line) ? { text: line.trim(), start: lineStart } : [];
    });
  });
}
