import { CulpritError } from '../protocol/errors';
import type { Usage } from '../protocol/investigation';
import type { BudgetLimits } from '../protocol/settings';

const UNITS = { calls: 'call', promptTokens: 'prompt token', outputTokens: 'output token' } as const;
const RESOURCES = Object.keys(UNITS) as (keyof Usage)[];

export const NO_USAGE: Readonly<Usage> = { calls: 0, promptTokens: 0, outputTokens: 0 };

export class BudgetExhausted extends CulpritError {
  constructor(resource: keyof Usage, limit: number) {
    super(
      'model',
      `The budget of ${limit.toLocaleString('en-US')} ${UNITS[resource]}${limit === 1 ? '' : 's'} leaves no room for another call.`,
    );
    this.name = 'BudgetExhausted';
  }
}

export interface Reservation {
  /** Gives the reserved amounts back and records what was really used. Called once. */
  settle(used: Usage): void;
}

/** Ceilings on calls and tokens. A call reserves its worst case first, so concurrent calls cannot pass them together. */
export class Budget {
  private readonly spent: Usage = { ...NO_USAGE };
  private readonly reserved: Usage = { ...NO_USAGE };
  /** This budget and those it draws on. */
  private readonly lineage: Budget[];

  constructor(
    public limits: Readonly<BudgetLimits>,
    parent?: Budget,
  ) {
    this.lineage = [this, ...(parent?.lineage ?? [])];
  }

  /** What finished calls have used, those of shares included. */
  get usage(): Usage {
    return { ...this.spent };
  }

  /** What a new call could still reserve. */
  get remaining(): BudgetLimits {
    const least = (resource: keyof Usage): number =>
      Math.max(0, Math.min(...this.lineage.map((budget) => budget.room(resource))));
    return { calls: least('calls'), promptTokens: least('promptTokens'), outputTokens: least('outputTokens') };
  }

  /** A budget with ceilings of its own that also draws on this one. */
  share(limits: Partial<BudgetLimits>): Budget {
    return new Budget(overrideLimits(this.limits, limits), this);
  }

  /** Throws `BudgetExhausted`, and reserves nothing, unless all of `amounts` fits. */
  reserve(amounts: Usage): Reservation {
    for (const budget of this.lineage) {
      const short = RESOURCES.find((resource) => amounts[resource] > budget.room(resource));
      if (short) throw new BudgetExhausted(short, budget.limits[short]);
    }
    for (const budget of this.lineage) add(budget.reserved, amounts, 1);
    return {
      settle: (used) => {
        for (const budget of this.lineage) {
          add(budget.reserved, amounts, -1);
          add(budget.spent, used, 1);
        }
      },
    };
  }

  private room(resource: keyof Usage): number {
    return this.limits[resource] - this.spent[resource] - this.reserved[resource];
  }
}

/** Unlike a spread, this keeps a default where the override is present but undefined. */
export function overrideLimits(defaults: BudgetLimits, overrides: Partial<BudgetLimits> = {}): BudgetLimits {
  return {
    calls: overrides.calls ?? defaults.calls,
    promptTokens: overrides.promptTokens ?? defaults.promptTokens,
    outputTokens: overrides.outputTokens ?? defaults.outputTokens,
  };
}

function add(total: Usage, amounts: Usage, sign: 1 | -1): void {
  for (const resource of RESOURCES) total[resource] += sign * amounts[resource];
}
