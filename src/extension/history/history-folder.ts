import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Investigation } from '../../protocol/investigation';
import type { HistoryEntry } from '../../protocol/panel-messages';
import { asStopped } from '../investigations/investigation-views';

// Loaded on first use, since building the format's schema would slow the extension's activation.
const format = (): Promise<typeof import('./saved-investigation')> => import('./saved-investigation');

const FAULTS = {
  damaged: 'is damaged. It was left as it is; repair or delete the file.',
  newer: 'was saved by a newer Culprit. It was left as it is; update Culprit to open it.',
};

/** The saved investigations of one workspace, a file each. */
export class HistoryFolder {
  /** Writes and deletions happen in the order in which they were asked for. */
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  /** Newest first, with a line for each file that cannot be read. */
  async list(): Promise<{ entries: HistoryEntry[]; unreadable: string[] }> {
    await this.lastChange;
    const names = (await readdir(this.folder).catch(unlessMissing)) ?? [];
    const entries: HistoryEntry[] = [];
    const unreadable: string[] = [];
    for (const name of names.filter((each) => each.endsWith('.json'))) {
      try {
        entries.push(entryOf(await this.load(basename(name, '.json'))));
      } catch (error) {
        unreadable.push(messageOf(error));
      }
    }
    return { entries: entries.sort(newestFirst), unreadable };
  }

  /** A run that was saved while it was going did not end in order, so it opens as stopped. */
  async load(id: string): Promise<Investigation> {
    await this.lastChange;
    const investigation = await this.read(id);
    if (!investigation)
      throw new CulpritError('input', 'This investigation is no longer saved. Paste its report again.');
    return { ...asStopped(investigation), id };
  }

  save(investigation: Investigation): Promise<void> {
    return this.inTurn(async () => {
      // Reading throws on a damaged or newer file, which must not be overwritten.
      await this.read(investigation.id);
      await mkdir(this.folder, { recursive: true });
      await (await format()).writeInvestigation(this.pathOf(investigation.id), investigation);
    });
  }

  delete(id: string): Promise<void> {
    return this.inTurn(() => rm(this.pathOf(id), { force: true }));
  }

  private async read(id: string): Promise<Investigation | undefined> {
    const path = this.pathOf(id);
    const content = await readFile(path, 'utf8').catch(unlessMissing);
    if (content === undefined) return undefined;
    const saved = (await format()).parseInvestigation(content);
    if ('fault' in saved) throw new CulpritError('input', `${path} ${FAULTS[saved.fault]}`);
    return saved.investigation;
  }

  private pathOf(id: string): string {
    return join(this.folder, basename(`${id}.json`));
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.lastChange.then(change);
    this.lastChange = done.catch(() => undefined);
    return done;
  }
}

export function entryOf({ id, title, createdAt, suspects }: Investigation): HistoryEntry {
  return { id, title, createdAt, topSuspect: suspects[0]?.name };
}

export function newestFirst(a: HistoryEntry, b: HistoryEntry): number {
  return Date.parse(b.createdAt) - Date.parse(a.createdAt);
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT') return undefined;
  throw error;
}
