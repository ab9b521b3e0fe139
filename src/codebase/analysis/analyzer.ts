import { posix } from 'node:path';
import type { Outline } from '../../facts/outline';
import { Project } from '../../languages/jvm/project';
import type { ResourceLanguage } from '../../languages/language';
import { isSourceLanguage, languageOf, sourceLanguageOf } from '../../languages/languages';
import { LimitError, withinTimeLimit } from '../../languages/limits';
import { messageOf } from '../../protocol/errors';
import { loadParser } from '../parsers';
import { decodeSource, withoutLoneCarriageReturns } from '../source-text';
import { documentsByField } from '../text/content-fields';
import type { TermBlock } from '../text/term-block';
import { TermCounter } from '../text/term-counter';
import { encodeLinks } from './links';
import { encodeCode, encodeResource, unpackBodies, unpackDeclarations } from './parsed-source';

/**
 * A file that cannot be analyzed costs only itself. A lasting problem lies in its content, and needs no second try.
 * A resource that is of no interest gives no bytes.
 */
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
    const language = languageOf(file)!;
    if (!isSourceLanguage(language)) return attempt(() => this.readResource(language, text, file), true);
    if (looksBinary(text)) return { problem: `it holds binary data, not ${language.name} source`, isLasting: true };
    const parser = await loadParser(this.installDirectory, language);
    return attempt(() => {
      const facts = withinTimeLimit('its parse', text.length, () => parser.read(text, posix.basename(file)));
      return encodeCode(text, facts, this.countTerms(facts.outline, text));
    });
  }

  /** Returns the names whose meaning changed. */
  declare(declarations: Declaration[]): string[] {
    return declarations.flatMap(([file, packed]) =>
      this.project.setDeclarations(file, packed && unpackDeclarations(packed)),
    );
  }

  async resolve(file: string, packedBodies: Uint8Array): Promise<Outcome> {
    const { startLines, ...facts } = unpackBodies(packedBodies);
    return attempt(() => {
      const edges = withinTimeLimit('resolving them', facts.bodies.length, () => this.project.resolve(file, facts));
      return encodeLinks(file, edges, startLines);
    });
  }

  private readResource(language: ResourceLanguage, text: string, file: string): Uint8Array<ArrayBuffer> {
    const facts = withinTimeLimit('its parse', text.length, () => language.read(text, file));
    if (!facts) return new Uint8Array();
    const { outline } = facts;
    return encodeResource(text, facts, outline.methods.length > 0 ? this.countTerms(outline, text) : undefined);
  }

  private countTerms(outline: Outline, text: string): TermBlock {
    return this.counter.count(text, documentsByField(outline, text));
  }
}

function attempt(analyze: () => Uint8Array<ArrayBuffer>, failsForGood = false): Outcome {
  try {
    return { bytes: analyze() };
  } catch (error) {
    return { problem: messageOf(error), isLasting: failsForGood || error instanceof LimitError };
  }
}

/** A stray NUL in a literal is still source, so it takes several near the start. */
function looksBinary(text: string): boolean {
  return text.slice(0, 4096).split('\0', 9).length > 8;
}
