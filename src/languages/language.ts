import type { Declaration } from '../facts/layout';
import type { ResourceFacts } from '../facts/resources';
import type { FileFacts } from './jvm/facts';
import type { FrameNames } from './jvm/frames';
import type { Resolver } from './jvm/project';

/** Reads a file that the build put in dist/, such as a grammar. */
export type ReadAsset = (name: string) => Promise<Uint8Array>;

export interface SourceParser {
  /**
   * Reads as much as it can of code that does not compile, and throws a `LimitError` for code that is beyond it.
   * `fileName` has no folders. It counts only in a language whose `factsDependOnFileName`.
   */
  read(text: string, fileName?: string): FileFacts;
  /** The declarations outside all bodies of code, each type with its members. */
  layOut(text: string): Declaration[];
  /** Builds the syntax tree and drops it: the baseline of the speed benchmark. */
  parseOnly(text: string): void;
}

/** A language whose classes join the project's shared symbols. */
export interface SourceLanguage {
  /** For people. */
  name: string;
  /** With their dots. */
  endings: readonly string[];
  /** Paths with one of its endings that are not searched. */
  leavesOut?: RegExp;
  /** Otherwise a renamed file keeps its parse. */
  factsDependOnFileName: boolean;
  /** Global. It must do for code that does not parse, and a comment starts with a slash. */
  commentOrLiteral: RegExp;
  createParser(readAsset: ReadAsset): Promise<SourceParser>;
  resolver: Resolver;
  frames: FrameNames;
}

/** Files that hold no code, and yet can be suspects or evidence. */
export interface ResourceLanguage {
  name: string;
  /** By the path alone. Its ending must be among `RESOURCE_ENDINGS`. */
  owns(file: string): boolean;
  /** Gives nothing for a file that turns out to be of no interest. What it throws is told as the reason for skipping. */
  read(text: string, file: string): ResourceFacts | undefined;
}

export type Language = SourceLanguage | ResourceLanguage;
