/** A computation, with the names it looked up and the cached values it used. */
interface Trace {
  names: string[];
  uses: Trace[];
  /** Spares `uses` most repeats. */
  lastUser: Trace | undefined;
  visit: number;
}

/** A cached value. Using it makes the user depend on all that its computation depended on. */
export interface Memo<Value> extends Trace {
  value: Value;
  isComputing: boolean;
}

function newTrace(): Trace {
  return { names: [], uses: [], lastUser: undefined, visit: 0 };
}

/** Finds the names that a file's edges depend on, also through values that were cached for an earlier file. */
export class Dependencies {
  /** A value was needed for its own computation, so what is cached depends on where the cycle was entered. */
  sawCycle = false;
  private current = newTrace();
  private visits = 0;

  note(name: string): void {
    this.current.names.push(name);
  }

  /** Returns `onCycle` to a computation that needs its own result. */
  cached<Key, Value>(cache: Map<Key, Memo<Value>>, key: Key, compute: () => Value, onCycle: Value): Value {
    return this.use(cache.get(key) ?? this.compute(compute, onCycle, (memo) => cache.set(key, memo)));
  }

  /** `keep` gets the memo before it is computed, so that a cycle finds it. */
  compute<Value>(compute: () => Value, onCycle: Value, keep: (memo: Memo<Value>) => void): Memo<Value> {
    const memo: Memo<Value> = { names: [], uses: [], lastUser: undefined, visit: 0, value: onCycle, isComputing: true };
    keep(memo);
    const user = this.current;
    this.current = memo;
    memo.value = compute();
    memo.isComputing = false;
    this.current = user;
    return memo;
  }

  use<Value>(memo: Memo<Value>): Value {
    if (memo.isComputing) this.sawCycle = true;
    if (memo.lastUser !== this.current) {
      memo.lastUser = this.current;
      this.current.uses.push(memo);
    }
    return memo.value;
  }

  /** All that was depended on since the last call. */
  takeNames(): string[] {
    const names = new Set<string>();
    const visit = ++this.visits;
    const waiting = [this.current];
    for (let trace = waiting.pop(); trace; trace = waiting.pop()) {
      for (const name of trace.names) names.add(name);
      for (const used of trace.uses) {
        if (used.visit !== visit) waiting.push(used);
        used.visit = visit;
      }
    }
    this.current.uses = [];
    this.current = newTrace();
    return [...names];
  }
}

/** One value that is computed when it is first needed. */
export class Lazy<Value> {
  private memo: Memo<Value> | undefined;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly compute: () => Value,
    private readonly onCycle: Value,
  ) {}

  get(): Value {
    const { dependencies } = this;
    return dependencies.use(
      this.memo ?? dependencies.compute(this.compute, this.onCycle, (memo) => (this.memo = memo)),
    );
  }
}

/** Types and fields are depended on by their simple names. Methods share names far more, so theirs are qualified. */
export function methodDependency(className: string, methodName: string): string {
  return `${className}.${methodName}`;
}

/** Stands for every method of a class. */
export const ANY_METHOD = '*';
