import { classNameOf } from '../scope';
import { byFile } from './feature';
import type { Signal } from './signal';

const NOTABLE_SHARE = 0.6;

/** The report's words in the whole of a method's file, its class names and its path. */
export const fileText: Signal = {
  group: 'text',
  read({ query, fileSearch }) {
    const [text, types, path] = [fileSearch('text'), fileSearch('typeNames'), fileSearch('path')];
    const allInFile = byFile(text.shares(query.all));
    return {
      features: {
        titleInFile: byFile(text.shares(query.title)),
        titleInTypes: byFile(types.shares(query.title)),
        titleInPath: byFile(path.shares(query.title)),
        openingInFile: byFile(text.shares(query.opening)),
        proseInFile: byFile(text.shares(query.prose)),
        proseInTypes: byFile(types.shares(query.prose)),
        proseInPath: byFile(path.shares(query.prose)),
        codeInFile: byFile(text.shares(query.code)),
        codeInTypes: byFile(types.shares(query.code)),
        messagesInFile: byFile(text.shares(query.messages)),
        allInFile,
        allInPath: byFile(path.shares(query.all)),
        variantsInPath: byFile(path.shares(query.variants)),
        diagnosisInFile: byFile(text.shares(query.diagnosis)),
        compoundsInTypes: byFile(types.shares(query.compounds)),
        compoundsInFile: byFile(text.shares(query.compounds)),
      },
      bearing: 'general',
      reason: (method) =>
        allInFile(method) >= NOTABLE_SHARE ? `${classNameOf(method)} as a whole reads like the report` : undefined,
    };
  },
};
