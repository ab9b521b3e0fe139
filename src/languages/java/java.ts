import type { SourceLanguage } from '../language';
import { attributeClass } from './attribution/classes';
import { findField } from './attribution/constants';
import type { FileCode } from './code';
import { JAVA_ENDINGS } from './endings';
import { javaFrames } from './frames';
import { createJavaParser } from './syntax/parser';

export const java: SourceLanguage = {
  name: 'Java',
  endings: JAVA_ENDINGS,
  factsDependOnFileName: false,
  commentOrLiteral: /\/\/.*|\/\*[^]*?\*\/|"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g,
  createParser: createJavaParser,
  frames: javaFrames,
  resolver: {
    resolveBodies({ classes }, bodies, recorder) {
      const [classCodes, notedCalls] = JSON.parse(bodies) as FileCode;
      for (const call of notedCalls) recorder.notedCalls.push(call);
      classCodes.forEach((code, index) => {
        const symbol = classes[index];
        if (symbol) attributeClass(symbol, code, recorder);
      });
    },
    findField,
  },
};
