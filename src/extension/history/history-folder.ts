import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { HistoryEntry } from '../../protocol/panel-messages';
import { outcomeOf } from '../../weighing/outcome';
import { withRepairEnded } from '../fix/fix-work';
import type { Rewrite } from '../investigations/case';
import { withQueueStopped, withWorkEnded } from '../investigations/case-changes';
import type { Saved } from './saved-investigation';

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
  /** By id, the saves that wait for their turn. */
  private readonly waiting = new Map<string, { saved: Saved; done: Promise<void> }>();

  constructor(private readonly folder: string) {}

  /** Newest first, with a line for each file that cannot be read. */
  async list(): Promise<{ entries: HistoryEntry[]; unreadable: string[] }> {
    await this.lastChange;
    const entries: HistoryEntry[] = [];
    const unreadable: string[] = [];
    for (const id of await this.ids()) {
      try {
        entries.push(entryOf(await this.load(id)));
      } catch (error) {
        unreadable.push(messageOf(error));
      }
    }
    return { entries: entries.sort(newestFirst), unreadable };
  }

  /** Work that was saved while it was going did not end in order, so it opens as stopped. */
  async load(id: string): Promise<Saved> {
    await this.lastChange;
    const saved = await this.read(id);
    if (!saved) throw new CulpritError('input', 'This investigation is no longer saved. Paste its report again.');
    const investigation = { ...withQueueStopped(withWorkEnded(saved.investigation)), id };
    return { investigation, fix: saved.fix && withRepairEnded(saved.fix) };
  }

  /** Writes as soon as the disk is free. Of the states that came meanwhile, only the last is written. */
  save(saved: Saved): Promise<void> {
    const { id } = saved.investigation;
    const done =
      this.waiting.get(id)?.done ??
      this.inTurn(async () => {
        const latest = this.waiting.get(id)?.saved ?? saved;
        this.waiting.delete(id);
        // Reading throws on a damaged or newer file, which must not be overwritten.
        await this.read(id);
        await this.write(id, latest);
      });
    this.waiting.set(id, { saved, done });
    return done;
  }

  /** A file that the change does not touch, or that cannot be read, is left as it is. */
  rewrite(rewrite: Rewrite, isMeant: (id: string) => boolean): Promise<void> {
    return this.inTurn(async () => {
      for (const id of (await this.ids()).filter(isMeant)) {
        const saved = await this.read(id).catch(() => undefined);
        const changed = saved && rewrite(saved);
        if (changed && changed !== saved) await this.write(id, changed);
      }
    });
  }

  delete(id: string): Promise<void> {
    return this.inTurn(() => rm(this.pathOf(id), { force: true }));
  }

  private async read(id: string): Promise<Saved | undefined> {
    const path = this.pathOf(id);
    const content = await readFile(path, 'utf8').catch(unlessMissing);
    if (content === undefined) return undefined;
    const saved = (await format()).parseInvestigation(content);
    if ('fault' in saved) throw new CulpritError('input', `${path} ${FAULTS[saved.fault]}`);
    return saved;
  }

  private async write(id: string, saved: Saved): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await (await format()).writeInvestigation(this.pathOf(id), saved);
  }

  private async ids(): Promise<string[]> {
    const names = (await readdir(this.folder).catch(unlessMissing)) ?? [];
    return names.filter((name) => name.endsWith('.json')).map((name) => basename(name, '.json'));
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

export function entryOf({ investigation, fix }: Saved): HistoryEntry {
  const { id, title, createdAt, suspects, solution } = investigation;
  return {
    id,
    title,
    createdAt,
    topSuspect: suspects[0]?.name,
    solution: solution?.name,
    outcome: outcomeOf(investigation),
    fix: fix?.repair.status,
  };
}

export function newestFirst(a: HistoryEntry, b: HistoryEntry): number {
  return Date.parse(b.createdAt) - Date.parse(a.createdAt);
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT') return undefined;
  throw error;
}
