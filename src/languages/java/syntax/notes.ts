import { UNKNOWN_VALUE, type NotedArgument, type NotedCall, type NotedName } from '../../../facts/details';
import { NOTED_CALLS, NOTED_PREFIXES } from '../../../facts/noted';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { NOTE_SLOT, type CallCode, type NewCode } from '../code';
import type { Place } from './outline-builder';
import type { Source } from './source';
import { readValue } from './values';

interface OpenCall {
  name: string;
  node: SyntaxNode;
  argumentList: SyntaxNode;
  code: CallCode | NewCode;
  place: Place;
}

/** Collects the calls and names of a file that frameworks read. Attribution adds the types. */
export class Notes {
  private readonly calls: OpenCall[] = [];
  private readonly names: (Omit<NotedName, 'place'> & { place: Place })[] = [];
  private readonly hasPrefixes: boolean;

  constructor(private readonly source: Source) {
    this.hasPrefixes = NOTED_PREFIXES.some((prefix) => source.text.includes(prefix));
  }

  call(name: string, node: SyntaxNode, code: CallCode | NewCode, place: Place): void {
    const need = NOTED_CALLS.get(name);
    const argumentList = need && childOf(node, 'argument_list');
    if (!argumentList) return;
    const isNeeded = (argument: SyntaxNode): boolean =>
      need === 'with-text'
        ? readValue(argument, this.source) !== UNKNOWN_VALUE
        : argument.kind === 'lambda_expression' || argument.kind === 'method_reference';
    if (need === 'always' || argumentList.children.some(isNeeded)) {
      this.calls.push({ name, node, argumentList, code, place });
    }
  }

  fieldAccess(node: SyntaxNode, place: Place): void {
    if (!this.hasPrefixes) return;
    const written = `.${this.source.qualifiedNameOf(node)}`;
    const qualifier = written.slice(0, written.lastIndexOf('.') + 1);
    const prefix = NOTED_PREFIXES.find((candidate) => qualifier.endsWith(`.${candidate}`));
    if (!prefix) return;
    place.holdsCode = true;
    this.names.push({ name: prefix + written.slice(qualifier.length), line: this.source.lineAt(node.end - 1), place });
  }

  /** Only once the places have their keys. Each call's code is given the index of its note. */
  finish(): { notedCalls: NotedCall[]; notedNames: NotedName[] } {
    const calls = this.calls.filter(({ place }) => place.outline.key);
    calls.sort((a, b) => a.argumentList.start - b.argumentList.start);
    const indexes = new Map(calls.map(({ node }, index) => [node, index]));
    const open: number[] = [];
    const notedCalls = calls.map(({ name, node, argumentList, code, place }, index): NotedCall => {
      while (open.length > 0 && calls[open.at(-1)!]!.argumentList.end <= argumentList.start) open.pop();
      const enclosing = open.at(-1);
      open.push(index);
      code[NOTE_SLOT] = index;
      let receiver = receiverOf(node);
      while (receiver && !indexes.has(receiver)) receiver = receiverOf(receiver);
      return {
        name,
        place: place.outline.key,
        line: this.source.lineAt(argumentList.start),
        chainedOn: receiver && indexes.get(receiver),
        enclosing,
        arguments: argumentList.children.map((argument) => this.argumentOf(argument)),
      };
    });
    const notedNames = this.names.map((name) => ({ ...name, place: name.place.outline.key }));
    return { notedCalls, notedNames: notedNames.filter(({ place }) => place).sort((a, b) => a.line - b.line) };
  }

  private argumentOf(node: SyntaxNode): NotedArgument {
    const { source } = this;
    const value = readValue(node, source);
    if (node.kind !== 'lambda_expression') return { value };
    return { value, lambda: { startLine: source.lineAt(node.start), endLine: source.lineAt(node.end - 1) } };
  }
}

function receiverOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.kind === 'method_invocation' && node.children.length > 2 ? childAt(node, 0) : undefined;
}
