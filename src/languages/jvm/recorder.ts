import type { NotedCall } from '../../facts/details';
import type { FieldAccess, FileEdges, MemberReference, MethodEdge } from '../../facts/edges';

/** Keeps each distinct edge of one file once. A symbol has one reference object, so targets compare by identity. */
export class Recorder {
  readonly supertypes: FileEdges['supertypes'] = [];
  readonly inheritedOverrides: FileEdges['inheritedOverrides'] = [];
  /** With their values as written. `Project` folds them, and drops the calls that lack the text or function they need. */
  readonly notedCalls: NotedCall[] = [];
  private readonly places: PlaceRecorder[] = [];

  place(key: string): PlaceRecorder {
    const place = new PlaceRecorder(key);
    this.places.push(place);
    return place;
  }

  finish(): Omit<FileEdges, 'details' | 'dependsOn'> {
    const edges: MethodEdge[] = [];
    const fieldAccesses: FieldAccess[] = [];
    for (const place of this.places) place.addTo(edges, fieldAccesses);
    const { supertypes, inheritedOverrides } = this;
    return { edges, inheritedOverrides, fieldAccesses, supertypes };
  }
}

export class PlaceRecorder {
  private readonly overridden: MethodEdge[] = [];
  private calls: Map<MemberReference, MethodEdge> | undefined;
  private reads: Map<MemberReference, FieldAccess> | undefined;
  private writes: Map<MemberReference, FieldAccess> | undefined;

  constructor(readonly from: string) {}

  call(to: MemberReference, line: number, certainty: MethodEdge['certainty']): void {
    const known = (this.calls ??= new Map<MemberReference, MethodEdge>()).get(to);
    if (!known) {
      this.calls.set(to, { from: this.from, to, kind: 'calls', line, certainty });
    } else {
      known.line = Math.min(known.line, line);
      if (certainty === 'exact') known.certainty = certainty;
    }
  }

  overrides(to: MemberReference, line: number): void {
    this.overridden.push({ from: this.from, to, kind: 'overrides', line, certainty: 'exact' });
  }

  access(field: MemberReference, kind: FieldAccess['kind'], line: number): void {
    const accesses: Map<MemberReference, FieldAccess> =
      kind === 'reads' ? (this.reads ??= new Map()) : (this.writes ??= new Map());
    const known = accesses.get(field);
    if (known) known.line = Math.min(known.line, line);
    else accesses.set(field, { from: this.from, field, kind, line });
  }

  addTo(edges: MethodEdge[], fieldAccesses: FieldAccess[]): void {
    for (const edge of this.overridden) edges.push(edge);
    this.calls?.forEach((edge) => edges.push(edge));
    this.reads?.forEach((access) => fieldAccesses.push(access));
    this.writes?.forEach((access) => fieldAccesses.push(access));
  }
}
