/** A computation, with the names that it looked up and the cached values that it used. */
interface Trace {
  needs: (string | Trace)[];
  /** The last traversal that reached it. */
  visit: number;
}

/** Finds the names that a file's edges depend on, also through values that were cached for an earlier file. */
export class Dependencies {
  /** A value was needed for its own computation, so what is cached depends on where the cycle was entered. */
  sawCycle = false;
  /** The needs of the cached values that are being computed, innermost last. */
  private readonly stack: Trace['needs'] = [];
  /** How many cached values are being computed, each for the one before. */
  depth = 0;
  private names = new Set<string>();
  private visit = 1;

  note(name: string): void {
    if (this.depth > 0) this.stack.push(name);
    else this.names.add(name);
  }

  use(trace: Trace): void {
    if (this.depth > 0) this.stack.push(trace);
    else if (trace.visit !== this.visit) this.collect(trace);
  }

  /** Runs a computation and keeps its needs in `trace`. */
  traced<Value>(trace: Trace, compute: () => Value): Value {
    const start = this.stack.length;
    this.depth++;
    const value = compute();
    this.depth--;
    trace.needs = this.stack.splice(start);
    return value;
  }

  /** All that was depended on since the last call. */
  takeNames(): string[] {
    const names = [...this.names];
    this.names = new Set();
    this.visit++;
    return names;
  }

  private collect(trace: Trace): void {
    const waiting = [trace];
    trace.visit = this.visit;
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      for (const need of next.needs) {
        if (typeof need === 'string') this.names.add(need);
        else if (need.visit !== this.visit) {
          need.visit = this.visit;
          waiting.push(need);
        }
      }
    }
  }
}

const NO_NEEDS: Trace['needs'] = [];

/** A value that is computed when it is first needed. Its users depend on all that its computation depended on. */
export class Lazy<Value> implements Trace {
  needs = NO_NEEDS;
  visit = 0;

  constructor(
    private readonly dependencies: Dependencies,
    private compute: (() => Value) | undefined,
    /** At first, what a computation gets that needs its own result. */
    private value: Value,
  ) {}

  get(): Value {
    const { dependencies, compute } = this;
    if (compute) {
      this.compute = undefined;
      this.value = dependencies.traced(this, compute);
    } else if (this.needs === NO_NEEDS) {
      dependencies.sawCycle = true;
    }
    dependencies.use(this);
    return this.value;
  }
}

/** A lazy value for each name. */
export class LazyTable<Value> {
  private entries: Map<string, Lazy<Value>> | undefined;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly compute: (name: string) => Value,
    private readonly onCycle: Value,
  ) {}

  get(name: string): Value {
    return (this.entries?.get(name) ?? this.add(name)).get();
  }

  private add(name: string): Lazy<Value> {
    const entry = new Lazy(this.dependencies, () => this.compute(name), this.onCycle);
    (this.entries ??= new Map()).set(name, entry);
    return entry;
  }
}

/** Types and fields are depended on by their simple names. Methods share names far more, so theirs are qualified. */
export function methodDependency(className: string, methodName: string): string {
  return `${className}.${methodName}`;
}

/** Stands for every method of a class. */
export const ANY_METHOD = '*';

/** Changes whenever any class gains or loses a member of this name. A field, a property and a getter share theirs. */
export function presenceDependency(memberName: string): string {
  return `+${memberName.replace(/^\W?(get)?/, '').toLowerCase()}`;
}
