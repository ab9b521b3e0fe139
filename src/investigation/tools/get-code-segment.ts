import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { termsOf } from '../../codebase/text/terms';
import { CulpritError } from '../../protocol/errors';
import type { EvidenceSummary } from '../../protocol/evidence';
import type { Method, PlaceKind } from '../../protocol/method';
import { memoize, sumOf } from '../../ranking/collections';
import type { Spectrum } from '../../ranking/failing-test/spectrum';
import { labelOf } from './labels';
import { withoutSecrets } from './secrets';

const SETTINGS_KINDS: PlaceKind[] = ['settings', 'bean'];

export interface CodeLine {
  number: number;
  text: string;
  /** How strongly its words match the report. */
  relevance: number;
  /** How the report points at this line. */
  note?: string;
}

export interface CodeSegment {
  method: Method;
  label: string;
  /** Its Javadoc on one line, without tags. */
  doc: string;
  /** Blank lines are left out. */
  lines: CodeLine[];
  /** The place in `lines` after the annotations and the signature. */
  bodyStart: number;
  /** Lines from outside the method that it cannot be judged without, the most telling first. */
  surroundings?: string[];
}

/** The lines that are not blank, without the `margin` that they share. */
export function linesOf(source: string, firstLine: number, margin = ''): Pick<CodeLine, 'number' | 'text'>[] {
  return source.split('\n').flatMap((line, offset) => {
    const text = (line.startsWith(margin) ? line.slice(margin.length) : line).replaceAll('\t', '    ').trimEnd();
    return text ? [{ number: firstLine + offset, text }] : [];
  });
}

/** Reads methods for one report. */
export class CodeReader {
  private readonly segments = new Map<string, Promise<CodeSegment>>();
  /** The report's terms in a word. Code repeats its words so often that splitting each once saves most of the work. */
  private readonly sharedTerms: (word: string) => string[];
  private readonly weightOf: (term: string) => number;

  constructor(
    private readonly codebase: Codebase,
    reportText: string,
    private readonly evidence: EvidenceSummary,
    private readonly spectrum?: Spectrum,
  ) {
    const reportTerms = new Set(termsOf(reportText));
    this.sharedTerms = memoize((word: string) => termsOf(word).filter((term) => reportTerms.has(term)));
    this.weightOf = memoize((term: string) => {
      const holders = codebase.methodField('body').postings(term).documents.length;
      return Math.log(1 + codebase.methods.length / (1 + holders));
    });
  }

  getCodeSegment(method: Method): Promise<CodeSegment> {
    const segment = this.segments.get(method.id) ?? this.read(method);
    this.segments.set(method.id, segment);
    return segment;
  }

  /** The sum over the report's terms that `text` holds, with rare terms counting for more. */
  relevanceOf(text: string): number {
    const words = text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
    return sumOf(new Set(words.flatMap((word) => this.sharedTerms(word))), this.weightOf);
  }

  private async read({ id, name }: Method): Promise<CodeSegment> {
    const method = this.codebase.method(id);
    if (!method) throw new CulpritError('input', `${name} is not in the workspace now. Run the report again.`);
    const text = await this.codebase.text(method.file);
    const { docStart, start, end } = method.outline;
    const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[0] ?? '';
    const covered = this.coverageNotes(method);
    const shown = (from: number, to: number): string =>
      SETTINGS_KINDS.includes(method.kind) ? withoutSecrets(text.slice(from, to)) : text.slice(from, to);
    const lines = linesOf(shown(start, end), method.startLine, margin).map(({ text, ...line }): CodeLine => {
      const number = Math.min(line.number, method.endLine);
      return { number, text, relevance: this.relevanceOf(text), note: this.noteOn(id, number) ?? covered.get(number) };
    });
    const label = labelOf(method, this.codebase);
    const doc = shown(docStart, start);
    // A resource has no signature, and its braces are placeholders.
    if (!this.codebase.files[method.fileOrdinal]!.isCode) {
      return { method, label, doc: plainDoc(doc.replace(/<!--|-->|^\s*(#+|--+|\/\*)/gm, ' ')), lines, bodyStart: 0 };
    }
    const opening = lines.findIndex((line) => line.text.includes('{') && !/^\s*@.*\(.*\{/.test(line.text));
    return { method, label, doc: plainDoc(doc), lines, bodyStart: opening + 1 };
  }

  /** Where the whole method is the failing run's alone, one note says so. */
  private coverageNotes(method: IndexedMethod): Map<number, string> {
    const { lines = [], isBranch } = this.spectrum?.tellingLines(method) ?? {};
    if (lines.length > 1 && !isBranch && lines.length === this.spectrum?.lines.get(method)?.length) {
      return new Map([[lines[0]!, 'only the failing run enters this method']]);
    }
    return new Map(
      lines.map((line) => [line, `only the failing run ${isBranch ? 'takes one branch here' : 'gets here'}`]),
    );
  }

  private noteOn(methodId: string, line: number): string | undefined {
    const isHere = (place: { id: string; line: number }): boolean => place.id === methodId && place.line === line;
    if (this.evidence.frames.some(isHere)) return 'in the stack trace';
    return this.evidence.messages.some(isHere) ? 'message in the report' : undefined;
  }
}

function plainDoc(javadoc: string): string {
  const [description = ''] = javadoc.replace(/^\s*\/\*\*|\*\/\s*$/g, '').split(/^[ \t*]*@\w/m);
  return description
    .replace(/^[ \t]*\*|<\/?\w+\/?>|\{@inheritDoc\}/gm, ' ')
    .replace(/\{@\w+\s+([^}]*)\}/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}
