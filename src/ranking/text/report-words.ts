import { termsOf } from '../../codebase/text/terms';

/** Words that people use in reporting any bug. Many are rare in code, so BM25 would take them for telling ones. */
export const REPORT_WORDS: ReadonlySet<string> = new Set(
  termsOf(`
    above actual actually already appears attached behavior behaviour below broken bug cannot case cause code correct
    correctly currently demonstrate describe didn doesn don done error even example exception expected fail failure fine
    fix following found get happen however incorrect incorrectly instead isn issue java know like look make may maybe
    need note now occur one patch please possible probably problem properly reproduce result run see seems show simple
    since something steps still sure test thanks think thrown try two unit use version via want way well without won work
    workaround wrong`),
);
