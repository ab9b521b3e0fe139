import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import type { EvidenceSummary } from '../../protocol/evidence';
import type { Method } from '../../protocol/method';
import { memoize } from '../../ranking/collections';
import { declarationIn, fieldsNamed, simpleNameOf, typeOf, wordsIn } from './declarations';
import type { LeadFinder } from './find-leads';
import type { CodeReader, CodeSegment } from './get-code-segment';

const MOST_FIELDS = 8;
/** The call and what comes just before it, which is often where its arguments are made. */
const CALLER_LINES = 3;

/** Reads a method with what a developer would look at beside it: its class, the fields that it uses, and a caller. */
export class Surroundings {
  private readonly read = memoize(async (method: IndexedMethod): Promise<string[]> => {
    const { codebase } = this;
    const { lines } = await this.code.getCodeSegment(method);
    const type = typeOf(method, codebase);
    const header = type?.type.supertypes.length ? await declarationIn(type, simpleNameOf(type), codebase) : undefined;
    const words = lines.flatMap(({ text }) => wordsIn(text));
    const fields = method.outline.kind === 'field' ? [] : await fieldsNamed(words, method, codebase);
    return [
      ...(header ? [`In: ${header}`] : []),
      ...fields.slice(0, MOST_FIELDS).map((field) => `Field: ${field}`),
      ...(await this.callerOf(method)),
    ];
  });

  constructor(
    private readonly codebase: Codebase,
    private readonly code: CodeReader,
    private readonly leads: LeadFinder,
    private readonly evidence: EvidenceSummary,
  ) {}

  async of(method: Method): Promise<CodeSegment> {
    const segment = await this.code.getCodeSegment(method);
    return { ...segment, surroundings: await this.read(this.codebase.method(method.id)!) };
  }

  /** The one on the trace, or else the most promising. */
  private async callerOf(method: Method): Promise<string[]> {
    const callers = (await this.leads.leadsOf(method)).filter(
      ({ via, through = [] }) => via === 'caller' && !through.some((hop) => hop.via === 'field'),
    );
    const caller = callers.find(({ method }) => this.evidence.frames.some(({ id }) => id === method.id)) ?? callers[0];
    if (!caller) return [];
    const { label, lines, bodyStart } = await this.code.getCodeSegment(caller.method);
    const call = lines.findIndex(({ number }) => number >= (caller.atLine ?? 0));
    const shown = lines.slice(Math.min(call, Math.max(bodyStart, call + 1 - CALLER_LINES)), call + 1);
    return [`Called by ${label}:`, ...shown.map(({ text }) => `  ${text.trim()}`)];
  }
}
