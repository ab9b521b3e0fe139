import type { Links } from '../analysis/links';
import type { SourceRecords } from '../source-record';

/** All that the graph holds at one moment. */
export interface GraphVersion {
  readonly records: SourceRecords;
  /** The edges that frameworks derive from `records`. */
  readonly derived: Links;
}

export function linksOf({ records, derived }: GraphVersion): Links[] {
  const all = [derived];
  for (const { links } of records.values()) if (links) all.push(links);
  return all;
}
