import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { termsOf } from '../../codebase/text/terms';
import { CulpritError } from '../../protocol/errors';
import type { EvidenceSummary } from '../../protocol/evidence';
import type { Method } from '../../protocol/method';

export interface CodeLine {
  number: number;
  text: string;
  /** How strongly its words match the report. */
  relevance: number;
  /** How the report points at this line. */
  note?: string;
}

export interface CodeSegment {
  method: IndexedMethod;
  /** Its Javadoc on one line, without tags. */
  doc: string;
  /** Blank lines are left out. */
  lines: CodeLine[];
  /** The place in `lines` after the annotations and the signature. */
  bodyStart: number;
}

/** Reads methods for one report. */
export class CodeReader {
  private readonly segments = new Map<string, Promise<CodeSegment>>();
  private readonly termWeights = new Map<string, number>();
  private readonly reportTerms: Set<string>;

  constructor(
    private readonly codebase: Codebase,
    reportText: string,
    private readonly evidence: EvidenceSummary,
  ) {
    this.reportTerms = new Set(termsOf(reportText));
  }

  getCodeSegment(method: Method): Promise<CodeSegment> {
    const segment = this.segments.get(method.id) ?? this.read(method);
    this.segments.set(method.id, segment);
    return segment;
  }

  /** The sum over the report's terms that `text` holds, with rare terms counting for more. */
  relevanceOf(text: string): number {
    return [...new Set(termsOf(text))].reduce((sum, term) => sum + this.weightOf(term), 0);
  }

  private weightOf(term: string): number {
    if (!this.reportTerms.has(term)) return 0;
    const weight =
      this.termWeights.get(term) ??
      Math.log(
        1 + this.codebase.methods.length / (1 + this.codebase.methodField('body').postings(term).documents.length),
      );
    this.termWeights.set(term, weight);
    return weight;
  }

  private async read({ id, name }: Method): Promise<CodeSegment> {
    const method = this.codebase.method(id);
    if (!method) throw new CulpritError('input', `${name} is not in the workspace now. Run the report again.`);
    const text = await this.codebase.text(method.file);
    const { docStart, start, end } = method.outline;
    const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[0] ?? '';
    const lines = text
      .slice(start, end)
      .split('\n')
      .flatMap((line, offset): CodeLine[] => {
        const number = Math.min(method.startLine + offset, method.endLine);
        const own = (line.startsWith(margin) ? line.slice(margin.length) : line).replaceAll('\t', '    ').trimEnd();
        return own ? [{ number, text: own, relevance: this.relevanceOf(own), note: this.noteOn(id, number) }] : [];
      });
    const opening = lines.findIndex((line) => line.text.includes('{') && !/^\s*@.*\(.*\{/.test(line.text));
    return { method, doc: plainDoc(text.slice(docStart, start)), lines, bodyStart: opening + 1 };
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
