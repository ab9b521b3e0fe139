import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Codebase } from '../../src/codebase/codebase';
import { EngineCrash } from '../../src/extension/connection/engine-crash';
import { locate } from '../../src/investigation/locate';
import { steer } from '../../src/investigation/steer';
import { ModelFault } from '../../src/model/fault';
import { CulpritError } from '../../src/protocol/errors';
import { modelsOf, prompts, type Replies } from '../investigation/harness';

const REPAIR = { rounds: [], changes: [], patch: '', usage: { calls: 1, promptTokens: 1, outputTokens: 1 } };
const DOWN = new ModelFault('refused', 'The server refuses.');

/**
 * The real `locate` and `steer` in this process, with a model that answers only when the test says so.
 * A repair is a stand-in with one step. Everything crosses as JSON, as it does between processes.
 */
export class SteppedEngine extends EventEmitter {
  isServerDown = false;
  private readonly requests = new Set<{ name: string; answer?: () => void; end(error: Error): void }>();

  constructor(
    private readonly codebase: Codebase,
    private readonly replies: Replies,
    private readonly cacheDirectory: string,
  ) {
    super();
  }

  async request(name: string, params, signal: AbortSignal) {
    if (name === 'recordSolution') return null;
    const ended = new AbortController();
    const request = { name, answer: undefined, end: (error) => ended.abort(error) };
    const either = AbortSignal.any([signal, ended.signal]);
    const emit = (event) => ended.signal.aborted || this.emit('event', copy(event));
    const asked = () =>
      new Promise<void>((resolve) => {
        const answer = () => ((request.answer = undefined), resolve());
        request.answer = answer;
        if (either.aborted) answer();
        either.addEventListener('abort', answer, { once: true });
      });
    this.requests.add(request);
    try {
      if (name === 'repair' && this.isServerDown) throw DOWN;
      const work =
        name === 'repair'
          ? repair(params, either, asked, emit)
          : this.investigate(name, copy(params), either, asked, emit);
      return copy(await work.finally(() => ended.signal.throwIfAborted()));
    } finally {
      this.requests.delete(request);
    }
  }

  /** Lets one waiting call of the agents, or each waiting repair, go on. */
  async answer(whom: 'agents' | 'repair') {
    for (const { name, answer } of this.requests) if ((name === 'repair') === (whom === 'repair')) answer?.();
    await this.settled();
  }

  crash() {
    this.endAll(new EngineCrash('SIGKILL'));
  }

  dispose() {
    this.endAll(new CulpritError('cancelled', 'The engine was closed.'));
  }

  /** Resolves when every request waits for the test. */
  async settled() {
    do await nextTurn();
    while ([...this.requests].some(({ answer }) => !answer));
  }

  private endAll(error: Error) {
    for (const request of this.requests) request.end(error);
  }

  private async investigate(name, params, signal, asked, emit) {
    const gated = new Proxy(this.replies, {
      get: (replies, task: string) => async (shown, call) => {
        await asked();
        return this.isServerDown ? DOWN : replies[task](shown, call);
      },
    });
    const { codebase, cacheDirectory } = this;
    return (name === 'locate' ? locate : steer)({
      ...params,
      ...{ codebase, cacheDirectory, prompts, signal },
      connect: () => (this.isServerDown ? Promise.reject(DOWN) : Promise.resolve(modelsOf(gated))),
      onUpdate: (investigation) => emit({ type: 'investigation', investigation }),
    });
  }
}

async function repair({ id }, signal, asked, emit) {
  const analysis = { problem: 'It is cut.', complexity: 'simple' };
  emit({ type: 'repair', id, repair: { ...REPAIR, analysis, status: 'running' } });
  await asked();
  if (signal.aborted) return { ...REPAIR, analysis, status: 'stopped' };
  return { ...REPAIR, analysis, status: 'unverified', changes: [{ file: 'A.java', before: 'a', after: 'b' }] };
}

function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
