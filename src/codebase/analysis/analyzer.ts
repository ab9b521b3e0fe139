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

export interface Task {
  kind: 'parse' | 'resolve';
  file: string;
  /** The file's content, or its packed bodies. */
  bytes: Uint8Array;
}

/** What is left of a task once all that it waits for is there. It can be stopped at any point, and run again. */
interface Work {
  /** For a message about it. */
  activity: string;
  length: number;
  /** Whatever it throws has its cause in the file's content. */
  failsForGood?: boolean;
  run(): Uint8Array<ArrayBuffer>;
}

/** The work on single files, which runs alike on this thread and on workers. Bytes go in and bytes come out. */
export interface FileAnalysis {
  /** How many requests are worth having under way at once. */
  readonly concurrency: number;
  analyze(task: Task): Promise<Outcome>;
}

export class Analyzer implements FileAnalysis {
  readonly concurrency = 4;
  /** Absent while it is at work, since one that is stopped midway is of no more use. */
  private idleCounter?: TermCounter;
  private readonly project = new Project((file) => sourceLanguageOf(file)!.resolver);

  constructor(private readonly installDirectory: string) {}

  async analyze(task: Task): Promise<Outcome> {
    return attempt(await this.prepare(task));
  }

  /** A time limit costs a thread, so the tasks share one. Only if that is reached does each get its own. */
  async analyzeAll(tasks: Task[]): Promise<Outcome[]> {
    const works = await Promise.all(tasks.map((task) => this.prepare(task)));
    const length = works.reduce((sum, work) => sum + work.length, 0);
    try {
      return withinTimeLimit('the batch', length, () => works.map(attempt));
    } catch {
      return works.map(attempt);
    }
  }

  /** Returns the names whose meaning changed. */
  declare(declarations: Declaration[]): string[] {
    return declarations.flatMap(([file, packed]) =>
      this.project.setDeclarations(file, packed && unpackDeclarations(packed)),
    );
  }

  private async prepare({ kind, file, bytes }: Task): Promise<Work> {
    if (kind === 'resolve') {
      const { startLines, ...facts } = unpackBodies(bytes);
      const run: Work['run'] = () => encodeLinks(file, this.project.resolve(file, facts), startLines);
      return { activity: 'resolving them', length: facts.bodies.length, run };
    }
    const text = withoutLoneCarriageReturns(decodeSource(bytes).text);
    const language = languageOf(file)!;
    const parse = { activity: 'its parse', length: text.length };
    if (!isSourceLanguage(language)) {
      return { ...parse, failsForGood: true, run: () => this.readResource(language, text, file) };
    }
    const parser = await loadParser(this.installDirectory, language);
    const run: Work['run'] = () => {
      if (looksBinary(text)) throw new LimitError(`it holds binary data, not ${language.name} source`);
      const facts = parser.read(text, posix.basename(file));
      return encodeCode(text, facts, this.countTerms(facts.outline, text));
    };
    return { ...parse, run };
  }

  private readResource(language: ResourceLanguage, text: string, file: string): Uint8Array<ArrayBuffer> {
    const facts = language.read(text, file);
    if (!facts) return new Uint8Array();
    const { outline } = facts;
    return encodeResource(text, facts, outline.methods.length > 0 ? this.countTerms(outline, text) : undefined);
  }

  private countTerms(outline: Outline, text: string): TermBlock {
    const counter = this.idleCounter ?? new TermCounter();
    this.idleCounter = undefined;
    const terms = counter.count(text, documentsByField(outline, text));
    this.idleCounter = counter;
    return terms;
  }
}

function attempt({ activity, length, failsForGood = false, run }: Work): Outcome {
  try {
    return { bytes: withinTimeLimit(activity, length, run) };
  } catch (error) {
    return { problem: messageOf(error), isLasting: failsForGood || error instanceof LimitError };
  }
}

/** A stray NUL in a literal is still source, so it takes several near the start. */
function looksBinary(text: string): boolean {
  return text.slice(0, 4096).split('\0', 9).length > 8;
}
