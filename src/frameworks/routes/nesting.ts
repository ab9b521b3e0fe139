import type { NotedArgument } from '../../facts/details';
import { Table } from '../program/collections';
import type { Place } from '../program/members';
import type { Call, Program } from '../program/program';
import { combine } from './endpoint';

const MAX_CALLERS_UP = 4;

export function functionOf({ arguments: all }: Call): NotedArgument | undefined {
  return all.findLast(({ method, lambda }) => method ?? lambda);
}

/** The prefixes that the groups of a routing DSL give to what stands in them, or is called from them. */
export class Nesting {
  private readonly groups: Table<Call, Place>;

  constructor(
    private readonly program: Program,
    groups: readonly Call[],
    private readonly pathsOf: (group: Call) => string[],
  ) {
    this.groups = Table.of(groups, ({ place }) => [place]);
  }

  prefixesOf(call: Call, trail: readonly Place[] = []): string[] {
    const { enclosing, place } = call;
    if (!enclosing) return this.prefixesOfCallers([place, ...trail]);
    return this.groups.get(place).includes(enclosing)
      ? this.within(enclosing, trail)
      : this.prefixesOf(enclosing, trail);
  }

  private within(group: Call, trail: readonly Place[]): string[] {
    return combine(this.prefixesOf(group, trail), this.pathsOf(group));
  }

  /** A function such as `fun Route.orders()` adds its routes wherever it is called. */
  private prefixesOfCallers(trail: readonly Place[]): string[] {
    const callers = trail.length > MAX_CALLERS_UP ? [] : this.program.usersOf(trail[0]!, 'calls');
    const prefixes = callers
      .filter(({ place }) => !trail.includes(place))
      .flatMap(({ place, line }) => {
        const group = this.groups.get(place).findLast((group) => {
          const lambda = functionOf(group)?.lambda;
          return lambda ? lambda.startLine <= line && line <= lambda.endLine : group.line === line;
        });
        return group ? this.within(group, trail) : this.prefixesOfCallers([place, ...trail]);
      });
    return prefixes.length > 0 ? [...new Set(prefixes)] : [''];
  }
}
