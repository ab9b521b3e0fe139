import { memoize, sumOf } from '../collections';
import { flag } from './feature';
import type { Signal } from './signal';

const READ_CHARACTERS = 10_000;
const OPENING_CHARACTERS = 400;

/** Tells overloads and constructors apart: the report speaks of their parameters' types, or of a constructor. */
export const signature: Signal = {
  group: 'names',
  read({ report }) {
    const text = report.text.slice(0, READ_CHARACTERS);
    const words = new Set(text.match(/\w+/g));
    const written = new Set(
      [...text.matchAll(/(\w{1,80}) ?\(([^()]{1,200})\)/g)].map(([, name, list = '']) => keyOf(name!, typesIn(list))),
    );
    const speaksOfConstructor = /\b(constructor|ctor)/i.test(report.prose.slice(0, OPENING_CHARACTERS));
    const isMentioned = memoize((type: string) => (words.has(type.replace(/\W+$/, '')) ? 1 : 0));
    return {
      features: {
        signatureWritten: flag(
          ({ outline }) =>
            words.has(outline.signature.slice(0, outline.signature.indexOf('('))) &&
            written.has(keyOf(outline.signature.split('(')[0]!, outline.parameterTypes)),
        ),
        parametersMentioned: ({ outline: { parameterTypes } }) =>
          sumOf(parameterTypes, isMentioned) / (parameterTypes.length + 1),
        nameIsWritten: flag(({ outline }) => words.has(outline.simpleName)),
        constructorMeant: flag(({ outline }) => speaksOfConstructor && outline.kind === 'constructor'),
      },
    };
  },
};

/** `List`, `int` for `final java.util.List<String> names, int count`. */
function typesIn(parameters: string): string[] {
  const declarations = parameters.replace(/<.*?>+|\bfinal /g, '').split(',');
  return declarations.map((declaration) => /(\w+)[^\w.]|(\w+)$/.exec(declaration.replace('...', ' '))?.[0] ?? '');
}

function keyOf(name: string, types: string[]): string {
  return [name, ...types.map((type) => type.replace(/\W/g, ''))].join();
}
