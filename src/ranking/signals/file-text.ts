import { posix } from 'node:path';
import { classNameOf } from '../scope';
import { byFile } from './feature';
import type { Signal } from './signal';

const NOTABLE_SHARE = 0.6;

/** The report's words in the whole of a method's file, its class names and its path. */
export const fileText: Signal = {
  group: 'text',
  read({ query, fileSearch, scope }) {
    const [text, types, path] = [fileSearch('text'), fileSearch('typeNames'), fileSearch('path')];
    const allInFile = byFile(text.shares(query.all));
    return {
      features: {
        titleInFile: byFile(text.shares(query.title)),
        titleInPath: byFile(path.shares(query.title)),
        openingInFile: byFile(text.shares(query.opening)),
        proseInFile: byFile(text.shares(query.prose)),
        proseInPath: byFile(path.shares(query.prose)),
        codeInFile: byFile(text.shares(query.code)),
        codeInTypes: byFile(types.shares(query.code)),
        allInFile,
        diagnosisInFile: byFile(text.shares(query.diagnosis)),
        compoundsInFile: byFile(text.shares(query.compounds)),
      },
      bearing: 'general',
      reason(method) {
        if (allInFile(method) < NOTABLE_SHARE) return undefined;
        const name = scope.fileOf(method).isCode ? classNameOf(method) : posix.basename(method.file);
        return `${name} as a whole reads like the report`;
      },
    };
  },
};
