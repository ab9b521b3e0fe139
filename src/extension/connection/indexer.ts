import type { EngineEvent } from '../../protocol/engine-messages';
import { messageOf } from '../../protocol/errors';
import { isCancellation } from '../cancellation';
import type { PanelStore } from '../panel/panel-store';
import type { EngineClient } from './engine-client';
import { EngineCrash } from './engine-crash';

/** An update of fewer files than this is over before a progress bar could be read. */
const FILES_WORTH_PROGRESS = 50;
/** A second crash this soon after a restart would most likely repeat for ever. */
const CRASH_LOOP_MILLISECONDS = 30_000;

/** Keeps the index, and what the panel says of it, up to date. It also brings the engine back after a crash. */
export class Indexer {
  private cancellation = new AbortController();
  private lastCrashAt = -Infinity;

  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
  ) {
    engine.on('event', (event) => this.follow(event));
    engine.on('crash', (crash) => this.recover(crash));
    store.subscribe(({ working }) => {
      // A search would build the index by itself, but without progress to show or a way to cancel.
      if (working && !this.isWanted) void this.indexAll();
    });
  }

  /** Looks at every file. A failure becomes the state of the index, so this never rejects. */
  async indexAll(): Promise<void> {
    if (this.store.state.index.state === 'no-folder') return;
    this.store.update({ index: { state: 'indexing' } });
    await this.send(undefined);
  }

  /** Follows a change on disk, unless the index was never asked for, or was stopped. It may cure a failure. */
  async update(files: string[] | undefined): Promise<void> {
    if (this.isWanted || this.store.state.index.state === 'failed') await this.send(files);
  }

  stop(): void {
    this.cancellation.abort();
    this.cancellation = new AbortController();
    if (this.store.state.index.state === 'indexing') this.store.update({ index: { state: 'stopped' } });
  }

  private get isWanted(): boolean {
    return ['ready', 'indexing'].includes(this.store.state.index.state);
  }

  private async send(files: string[] | undefined): Promise<void> {
    try {
      const summary = await this.engine.request('index', { files }, this.cancellation.signal);
      this.store.update({ index: { state: 'ready', summary } });
    } catch (error) {
      if (isCancellation(error) || error instanceof EngineCrash) return;
      this.store.update({ index: { state: 'failed', message: messageOf(error) } });
    }
  }

  private follow(event: EngineEvent): void {
    if (event.type !== 'index-progress') return;
    const { progress } = event;
    const { state } = this.store.state.index;
    if (state === 'indexing') this.store.update({ index: { state, progress } });
    // Any request can set off a large update. Joining it is how its end becomes known.
    if (state === 'ready' && progress.phase === 'parsing' && progress.total >= FILES_WORTH_PROGRESS)
      void this.indexAll();
  }

  private recover(crash: EngineCrash): void {
    const isLooping = Date.now() - this.lastCrashAt < CRASH_LOOP_MILLISECONDS;
    this.lastCrashAt = Date.now();
    if (isLooping) {
      const message = `${crash.message} This happened twice in a row; the log may say why.`;
      this.store.update({ index: { state: 'failed', message } });
      return;
    }
    // Work that the crash has cut off says so itself.
    const { working, fix } = this.store.state;
    if (!working && fix?.repair.status !== 'running') {
      const message = `${crash.message} It was restarted.`;
      this.store.update({ problem: { message, remedy: { label: 'Show log', command: 'showLog' } } });
    }
    void this.indexAll();
  }
}
