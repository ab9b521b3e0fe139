import type { MethodOutline, Outline } from '../../facts/outline';
import type { FileField, MethodField } from '../codebase';
import type { TextDocument } from './term-counter';

/** The path is no part of the content, so that a renamed file need not be read again. */
type ContentField = Exclude<MethodField | FileField, 'path'>;

const DOCUMENTS: Record<ContentField, (outline: Outline, text: string) => TextDocument[]> = {
  name: ({ methods }) => methods.map(searchName),
  body: ({ methods }) => methods.map(({ start, end }) => ({ start, end })),
  doc: ({ methods }) => methods.map(({ docStart, start }) => ({ start: docStart, end: start })),
  literals: ({ methods }) => methods.map(({ literals }) => literals.map(({ text }) => text).join('\n')),
  text: (_, text) => [{ start: 0, end: text.length }],
  typeNames: ({ types }) => [types.map(({ name }) => lastSegment(name)).join(' ')],
};

/** The fields of a file's term block, in order. */
export const CONTENT_FIELDS = Object.keys(DOCUMENTS) as readonly ContentField[];

export function documentsByField(outline: Outline, text: string): TextDocument[][] {
  return CONTENT_FIELDS.map((field) => DOCUMENTS[field](outline, text));
}

export function lastSegment(typeName: string): string {
  return typeName.slice(typeName.lastIndexOf('.') + 1);
}

/** A constructor or initializer goes by its class's name, as it does in source. */
function searchName({ simpleName, typeName }: MethodOutline): string {
  return simpleName.startsWith('<') ? lastSegment(typeName) : simpleName;
}
