import { posix } from 'node:path';
import { loadParser } from '../codebase/parsers';
import type { Declaration } from '../facts/layout';
import type { Outline } from '../facts/outline';
import type { ResourceLanguage, SourceLanguage, SourceParser } from '../languages/language';
import { isSourceLanguage, languageOf } from '../languages/languages';
import { LimitError } from '../languages/limits';

/** What a file's language knows of any version of its text. */
export interface FileSyntax {
  /** For a code fence. */
  label: string;
  /** Only code is edited by its declarations. A resource is edited by its lines. */
  isCode: boolean;
  outline(text: string): Outline;
  /** Those at the top level, each with its members. */
  declarations(text: string): Declaration[];
  /** The same text with comments as blanks and literals as quotes, so that braces in them are not counted. */
  mask(text: string): string;
  /** Equal for two texts that differ only in what cannot matter. */
  essence(text: string): string;
}

/** A text that is beyond its reader counts as one error, so that it can still be edited line by line. */
const UNREADABLE: Outline = { packageName: '', types: [], methods: [], syntaxErrorLines: [1] };

const NAMED_TYPE = /(?<=\b(?:class|interface|enum|record|object) {1,9})[\p{L}\p{N}_$]+/gu;

export async function loadSyntax(file: string, installDirectory: string): Promise<FileSyntax> {
  const language = languageOf(file)!;
  return isSourceLanguage(language)
    ? codeSyntax(file, language, await loadParser(installDirectory, language))
    : resourceSyntax(file, language);
}

export function labelOf(file: string): string {
  const language = languageOf(file);
  return isSourceLanguage(language) ? language.name.toLowerCase() : posix.extname(file).slice(1);
}

/** Each with the name of the type that holds it. */
export function withNested(declarations: Declaration[], owner?: string): (Declaration & { owner?: string })[] {
  return declarations.flatMap((own) => [{ ...own, owner }, ...withNested(own.members, own.name)]);
}

/** After an open string the parser may lose a whole class, so in broken code a keyword and a name must do. */
export function typeNamesIn(syntax: FileSyntax, text: string): string[] {
  const lost = syntax.outline(text).syntaxErrorLines.length > 0 ? syntax.mask(text).match(NAMED_TYPE) : [];
  const declared = withNested(syntax.declarations(text)).flatMap(({ kind, name }) => (kind === 'type' ? name : []));
  return [...declared, ...(lost ?? [])];
}

function codeSyntax(file: string, { commentOrLiteral }: SourceLanguage, parser: SourceParser): FileSyntax {
  const isComment = (text: string): boolean => text.startsWith('/');
  return {
    label: labelOf(file),
    isCode: true,
    outline: (text) => withinLimits(() => parser.read(text, posix.basename(file)).outline) ?? UNREADABLE,
    declarations: (text) => withinLimits(() => parser.layOut(text)) ?? [],
    mask: (text) => text.replace(commentOrLiteral, (own) => own.replace(/[^\n]/g, isComment(own) ? ' ' : '"')),
    essence(text) {
      const literals: string[] = [];
      const rest = text.replace(commentOrLiteral, (own) => (isComment(own) ? ' ' : `"${literals.push(own)}"`));
      return [rest.match(/[\p{L}\p{N}_$]+|[=!<>&|+-]+|\S/gu)?.join(' '), ...literals].join('\n');
    },
  };
}

function resourceSyntax(file: string, language: ResourceLanguage): FileSyntax {
  return {
    label: labelOf(file),
    isCode: false,
    outline(text) {
      try {
        return language.read(text, file)?.outline ?? UNREADABLE;
      } catch {
        return UNREADABLE;
      }
    },
    declarations: () => [],
    mask: (text) => text,
    // Indentation has a meaning in YAML, and blanks have one in a template.
    essence: (text) => text.trimEnd(),
  };
}

function withinLimits<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}
