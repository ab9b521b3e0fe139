import { messageOf } from '../../protocol/errors';
import type { CacheContent, IndexCache } from './index-cache';

/** Small changes are saved once editing pauses, so that they do not hold up the answer. */
const DELAY_MILLISECONDS = 5000;

/** Decides when the cache is written. A failure to write it is a warning, because the index works without it. */
export class Saver {
  /** Why the last save failed, if it did. */
  warning?: string;
  private timer?: NodeJS.Timeout;

  /** @param inTurn Runs a task between refreshes. */
  constructor(
    private readonly cache: IndexCache,
    private readonly content: () => Promise<CacheContent>,
    private readonly inTurn: (task: () => Promise<void>) => Promise<void>,
  ) {}

  saveSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.inTurn(() => this.flush()), DELAY_MILLISECONDS).unref();
  }

  /** Saves now what was to be saved soon. */
  async flush(): Promise<void> {
    if (this.timer) await this.save();
  }

  /** Saves the index as it stands, unless `content` is given. */
  async save(content?: CacheContent): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      await this.cache.save(content ?? (await this.content()));
      this.warning = undefined;
    } catch (error) {
      this.warning =
        `The index could not be saved in ${this.cache.path} (${messageOf(error)}). Results are complete, but the next ` +
        'start repeats this work. Free some space there, make the folder writable, or choose another cache folder.';
    }
  }
}
