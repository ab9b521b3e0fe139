import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { type Attachment, attachmentOf, type Coverage, type CoveredLine } from '../../protocol/attachments';
import { type Scope, scopeOf } from '../scope';

export function spectrumOf(attachments: readonly Attachment[] | undefined, codebase: Codebase): Spectrum | undefined {
  const coverage = attachmentOf(attachments, 'coverage');
  return coverage && new Spectrum(coverage, codebase);
}

/** Which runs reached which lines, by the places that are scored. */
export class Spectrum {
  /** With line numbers in place of offsets. Those of an anonymous class go to the method that holds it. */
  readonly lines = new Map<IndexedMethod, CoveredLine[]>();
  private readonly scope: Scope;
  private readonly measuredFiles?: ReadonlySet<string>;
  private readonly reachedFiles = new Set<string>();

  constructor(
    readonly coverage: Coverage,
    codebase: Codebase,
  ) {
    this.scope = scopeOf(codebase, false);
    this.measuredFiles = coverage.measuredFiles && new Set(coverage.measuredFiles);
    for (const { id, lines } of coverage.places) {
      const place = codebase.method(id);
      if (!place) continue;
      const scored = this.scope.outermost(place);
      const numbered = lines.map(([offset, ...counts]): CoveredLine => [place.startLine + offset, ...counts]);
      this.lines.set(scored, [...(this.lines.get(scored) ?? []), ...numbered]);
      this.reachedFiles.add(place.file);
    }
  }

  /** Whether the coverage would show the place if it had run. A constant is folded into its users, and never runs. */
  isMeasured(place: IndexedMethod): boolean {
    if (this.lines.has(place)) return true;
    if (place.outline.kind === 'field' && this.reachedFiles.has(place.file)) return false;
    return this.measuredFiles?.has(place.file) ?? this.scope.fileOf(place).isCode;
  }

  /** Undefined for a place that the coverage does not speak of. */
  hasRun(place: IndexedMethod): boolean | undefined {
    const scored = this.scope.outermost(place);
    return this.isMeasured(scored) ? this.lines.has(scored) : undefined;
  }

  /** Ochiai's measure, from 0 to 1. It is 1 for what all failing runs reach and no passing one. */
  ochiai(failing: number, passing: number): number {
    return failing / Math.sqrt(this.coverage.failingRuns * (failing + passing));
  }

  /** The lines that only failing runs reach, or else those at which only they take a branch. */
  tellingLines(place: IndexedMethod): { lines: number[]; isBranch: boolean } {
    const all = this.coverage.passingRuns > 0 ? (this.lines.get(this.scope.outermost(place)) ?? []) : [];
    const unshared = all.filter(([, , passing]) => passing === 0);
    const chosen = unshared.length > 0 ? unshared : all.filter(([, , , sameWay]) => sameWay === 0);
    return { lines: [...new Set(chosen.map(([line]) => line))].sort((a, b) => a - b), isBranch: unshared.length === 0 };
  }
}
