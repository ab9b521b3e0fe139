import type { SourceLanguage } from '../language';
import { KOTLIN_ENDINGS } from './endings';
import { kotlinFrames } from './frames';
import { createKotlinParser } from './syntax/parser';

export const kotlin: SourceLanguage = {
  name: 'Kotlin',
  endings: KOTLIN_ENDINGS,
  // They configure the build, as a pom.xml does.
  leavesOut: /\.gradle\.kts$/,
  factsDependOnFileName: true,
  commentOrLiteral:
    /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"{3,}|"(?:\\.|\$\{[^}\n]*\}|\$(?!\{)|[^"\\\n$])*"|'(?:\\.|[^'\\\n])+'/g,
  createParser: createKotlinParser,
  frames: kotlinFrames,
  resolver: { resolveBodies() {}, findField: () => undefined },
};
