import type { DerivedKind } from '../../protocol/edge-kinds';
import type { Place, Site } from '../program/members';

/** An edge as a mechanism finds it. */
export interface Link {
  kind: DerivedKind;
  from: Site;
  to: Place;
  detail?: string;
  isGuess?: boolean;
}

export function linksTo(targets: readonly Place[], link: Omit<Link, 'to'>): Link[] {
  return targets.map((to) => ({ ...link, to }));
}
