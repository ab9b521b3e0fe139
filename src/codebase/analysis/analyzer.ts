import { Project } from '../../languages/jvm/project';
import { sourceLanguageOf } from '../../languages/languages';
import { LimitError } from '../../languages/limits';
import { messageOf } from '../../protocol/errors';
import { isJavaFile } from '../files/path-rules';
import { loadJavaParser } from '../java-parser';
import { decodeSource, withoutLoneCarriageReturns } from '../source-text';
import { documentsByField } from '../text/content-fields';
import { TermCounter } from '../text/term-counter';
import { encodeLinks } from './links';
import { encodeBundle, encodeJava, unpackBodies, unpackDeclarations } from './parsed-source';

/** A file that cannot be analyzed costs only itself. A lasting problem lies in its content, and needs no second try. */
export type Outcome = { bytes: Uint8Array<ArrayBuffer> } | { problem: string; isLasting: boolean };

/** A file and its packed declarations, or none for a file that is gone. */
export type Declaration = [file: string, packed: Uint8Array | undefined];

/** The work on single files, which runs alike on this thread and on workers. Bytes go in and bytes come out. */
export interface FileAnalysis {
  /** How many requests are worth having under way at once. */
  readonly concurrency: number;
  parse(file: string, content: Uint8Array): Promise<Outcome>;
  resolve(file: string, packedBodies: Uint8Array): Promise<Outcome>;
}

export class Analyzer implements FileAnalysis {
  readonly concurrency = 4;
  private readonly counter = new TermCounter();
  private readonly project = new Project((file) => sourceLanguageOf(file)!.resolver);

  constructor(private readonly installDirectory: string) {}

  async parse(file: string, content: Uint8Array): Promise<Outcome> {
    const text = withoutLoneCarriageReturns(decodeSource(content).text);
    if (!isJavaFile(file)) return { bytes: encodeBundle(text) };
    if (looksBinary(text)) return { problem: 'it holds binary data, not Java source', isLasting: true };
    const parser = await loadJavaParser(this.installDirectory);
    return attempt(() => {
      const facts = parser.read(text);
      return encodeJava(text, facts, this.counter.count(text, documentsByField(facts.outline, text)));
    });
  }

  /** Returns the names whose meaning changed. */
  declare(declarations: Declaration[]): string[] {
    return declarations.flatMap(([file, packed]) =>
      this.project.setDeclarations(file, packed && unpackDeclarations(packed)),
    );
  }

  async resolve(file: string, packedBodies: Uint8Array): Promise<Outcome> {
    const { bodies, startLines } = unpackBodies(packedBodies);
    return attempt(() =>
      encodeLinks(file, this.project.resolve(file, { bodies, details: { types: [], notedNames: [] } }), startLines),
    );
  }
}

function attempt(analyze: () => Uint8Array<ArrayBuffer>): Outcome {
  try {
    return { bytes: analyze() };
  } catch (error) {
    return { problem: messageOf(error), isLasting: error instanceof LimitError };
  }
}

/** A stray NUL in a literal is still source, so it takes several near the start. */
function looksBinary(text: string): boolean {
  return text.slice(0, 4096).split('\0', 9).length > 8;
}
