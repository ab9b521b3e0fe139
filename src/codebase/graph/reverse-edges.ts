import type { MemberReference } from '../../facts/edges';
import type { Use, UseKind, Uses } from '../../facts/resolved-file';
import type { SourceRecords } from '../source-record';
import type { Members } from './members';
import { keyOf, type StoredEdge } from './schema';

const TABLES = { calls: 'Calls', overrides: 'OverriddenBy', reads: 'Reads' } as const;

/** Who uses a member, for the many small questions of frameworks. Each kind is indexed when it is first asked for. */
export class ReverseEdges implements Uses {
  private readonly byKind = new Map<UseKind, Map<number, StoredEdge[]>>();

  constructor(
    private readonly records: SourceRecords,
    private readonly members: Members,
  ) {}

  of(member: MemberReference, kind: UseKind): Use[] {
    if (!this.byKind.has(kind)) this.byKind.set(kind, this.index(kind));
    return (this.byKind.get(kind)!.get(keyOf(member)) ?? []).flatMap((edge) => {
      const user = this.members.method(kind === 'overrides' ? edge.to : edge.from);
      return user ? { from: { file: user.file, key: user.outline.key }, line: user.startLine + edge.lineOffset } : [];
    });
  }

  private index(kind: UseKind): Map<number, StoredEdge[]> {
    const byUsed = new Map<number, StoredEdge[]>();
    for (const { links } of this.records.values()) {
      for (const edge of links?.edges(TABLES[kind]) ?? []) {
        const used = kind === 'overrides' ? edge.from : edge.to;
        const edges = byUsed.get(used);
        if (edges) edges.push(edge);
        else byUsed.set(used, [edge]);
      }
    }
    return byUsed;
  }
}
