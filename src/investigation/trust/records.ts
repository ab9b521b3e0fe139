import { createHash } from 'node:crypto';
import { appendFile, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { Model } from '../../model/model';
import { CulpritError, messageOf } from '../../protocol/errors';
import { SKILLS } from '../../protocol/model-record';

const share = z.number().check(z.minimum(0), z.maximum(1));
const count = z.int().check(z.minimum(0));

/** `credit` is how right an answer was, and `luck` the credit that a guess can expect. */
const outcome = z.object({ skill: z.enum(SKILLS), credit: share, luck: share });

/**
 * A record is a file of these, one JSON value a line, and is only added to, so that processes can share it.
 * A line that is damaged, or of a later release's type, is passed over.
 */
const entrySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('name'), name: z.string() }),
  z.extend(outcome, { type: z.literal('answer'), bug: z.string() }),
  z.object({ type: z.literal('claims'), verified: count, invented: count }),
  z.object({
    type: z.literal('solution'),
    investigation: z.string(),
    report: z.optional(z.string()),
    outcomes: z.array(outcome),
  }),
]);

export type Outcome = z.infer<typeof outcome>;
export type Entry = z.infer<typeof entrySchema>;
export type Answer = Extract<Entry, { type: 'answer' }>;

const FILE_NAME = /^([0-9a-f]{16})\.jsonl$/;
const LOOK_AGAIN_MILLISECONDS = 250;
/** A process that has not touched its lock for so long has died. */
const STALE_MILLISECONDS = 20_000;

/** Other weights under the same name start a record of their own. */
export function recordIdOf({ fingerprint }: Pick<Model, 'fingerprint'>): string {
  return createHash('sha256').update(fingerprint).digest('hex').slice(0, 16);
}

/** Records are the user's data, so they lie outside the cache, unless the user has named one folder for everything. */
export function openRecords(chosenFolder = process.env.CULPRIT_CACHE_DIR): ModelRecords {
  return new ModelRecords(join(chosenFolder || dataDirectory(), 'model-records'));
}

function dataDirectory(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'culprit', 'Data');
  if (XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME)) return join(XDG_DATA_HOME, 'culprit');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Application Support' : '.local/share', 'culprit');
}

/** What each model has shown on this machine. What cannot be saved still counts while this object lives. */
export class ModelRecords {
  private readonly unsaved = new Map<string, Entry[]>();

  constructor(private readonly folder?: string) {}

  async ids(): Promise<string[]> {
    const names = this.folder === undefined ? [] : await readdir(this.folder).catch(() => []);
    return [...new Set([...names.flatMap((name) => FILE_NAME.exec(name)?.[1] ?? []), ...this.unsaved.keys()])];
  }

  async read(id: string): Promise<Entry[]> {
    const path = this.pathOf(id);
    const text = path ? await readFile(path, 'utf8').catch(() => '') : '';
    return [...text.split('\n').flatMap(entriesIn), ...(this.unsaved.get(id) ?? [])];
  }

  async add(id: string, entry: Entry): Promise<void> {
    const keep = (): void => void this.unsaved.set(id, [...(this.unsaved.get(id) ?? []), entry]);
    const path = this.pathOf(id);
    if (!this.folder || !path) return keep();
    try {
      await mkdir(this.folder, { recursive: true });
      // The break comes first, so that a line which a crash cut short does not take this one with it.
      await appendFile(path, `\n${JSON.stringify(entry)}`);
    } catch (error) {
      keep();
      throw new CulpritError('input', `The model's record could not be saved in ${this.folder}: ${messageOf(error)}`);
    }
  }

  async reset(id: string): Promise<void> {
    this.unsaved.delete(id);
    const path = this.pathOf(id);
    if (path) await rm(path, { force: true });
  }

  /** Runs `work` while no other run, in any process, does so for this model. */
  async alone<T>(id: string, work: () => Promise<T>, onWait: () => Promise<void>, signal?: AbortSignal): Promise<T> {
    for (;;) {
      const release = await this.lock(id);
      if (release) return work().finally(() => release().catch(() => undefined));
      await onWait();
      await sleep(LOOK_AGAIN_MILLISECONDS, undefined, { signal });
    }
  }

  /** Undefined while another run holds the lock. Where none can be made, the work is at worst done twice. */
  private async lock(id: string): Promise<(() => Promise<void>) | undefined> {
    const nothingToRelease = async (): Promise<void> => {};
    const path = this.pathOf(id);
    if (!this.folder || !path) return nothingToRelease;
    try {
      await mkdir(this.folder, { recursive: true });
      // Loading it installs signal handlers, which a run without a quiz has no use for.
      const { default: lockfile } = await import('proper-lockfile');
      return await lockfile.lock(path, { realpath: false, stale: STALE_MILLISECONDS, onCompromised: () => {} });
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ELOCKED' ? undefined : nothingToRelease;
    }
  }

  /** An id may come from a saved file, and must not lead out of the folder. */
  private pathOf(id: string): string | undefined {
    return this.folder !== undefined && FILE_NAME.test(`${id}.jsonl`) ? join(this.folder, `${id}.jsonl`) : undefined;
  }
}

function entriesIn(line: string): Entry[] {
  try {
    return [entrySchema.parse(JSON.parse(line.trim()))];
  } catch {
    return [];
  }
}
