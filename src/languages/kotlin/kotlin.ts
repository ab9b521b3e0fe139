import type { SourceLanguage } from '../language';
import { findField } from './attribution/constants';
import { attributeClass } from './attribution/members';
import type { ClassCode } from './code';
import { KOTLIN_ENDINGS } from './endings';
import { kotlinFrames } from './frames';
import { KotlinFile } from './symbols/kotlin-file';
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
  resolver: {
    scopeClass: KotlinFile,
    resolveBodies({ classes }, bodies, recorder) {
      (JSON.parse(bodies) as ClassCode[]).forEach((code, index) => attributeClass(classes[index]!, code, recorder));
    },
    findField,
  },
};
