/** How an edge reads between the names of its two ends. `{}` stands for its detail. */
export interface EdgeWording {
  forward: string;
  backward: string;
}

/** The kinds of edge that frameworks derive. The graph, chains, leads and exports need nothing but a line here. */
export const DERIVED_KINDS = {
  publishes: { forward: 'publishes {} to', backward: 'receives {} from' },
} as const satisfies Record<string, EdgeWording>;

export type DerivedKind = keyof typeof DERIVED_KINDS;
