import { ticketsIn } from './commit-likeness';
import type { Feature } from './feature';
import type { Leads, Signal } from './signal';

/** Marks that earlier trouble leaves in code: comments, notes to self, ticket numbers. They need no history. */
export const wear: Signal<Leads> = {
  group: 'source',
  read({ sources }) {
    const count =
      (pattern: RegExp): Feature =>
      (method) =>
        Math.log1p(sources.get(method)?.match(pattern)?.length ?? 0);
    return {
      features: {
        isRead: (method) => (sources.has(method) ? 1 : 0),
        comments: count(/(?<!:)\/\/|\/\*/g),
        notes: count(/\b(TODO|FIXME|XXX|hack|workaround)\b/gi),
        tickets: (method) => Math.log1p(ticketsIn(sources.get(method) ?? '').length),
        typeTests: count(/\binstanceof\b|\bis [A-Z]/g),
        loops: count(/\b(for|while) ?\(/g),
        nullTests: count(/[=!]= ?null\b|\?[.:]/g),
        catches: count(/\bcatch ?\(/g),
        isOverride: count(/^(@Override|(\w+ )?override )/g),
      },
    };
  },
};
