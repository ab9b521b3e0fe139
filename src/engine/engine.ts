import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { defaultCacheDirectory } from '../codebase/cache-directory';
import type { Codebase } from '../codebase/codebase';
import { openHistory, type History } from '../codebase/history/history';
import { WorkspaceIndex } from '../codebase/workspace-index';
import type { Context } from '../investigation/context';
import { locate } from '../investigation/locate';
import { steer } from '../investigation/steer';
import { type ModelRecords, openRecords } from '../investigation/trust/records';
import type { Models } from '../model/model';
import { Prompts } from '../model/prompts';
import type { EditTexts, Revision } from '../protocol/attachments';
import type { EditorChat } from '../protocol/editor-chat';
import type { EngineEvent, EngineRequests, WorkspaceOptions } from '../protocol/engine-messages';
import { CulpritError } from '../protocol/errors';
import type { Investigation } from '../protocol/investigation';
import type { Repair, RepairRequest } from '../protocol/repair';
import type { LocateSettings, ModelSettings } from '../protocol/settings';
import type { IndexSummary } from '../protocol/workspace';
import { rehearse } from '../ranking/rehearse';
import { checkRequest } from '../repair/scope';
import { readReport } from '../report/read-report';
import { attach } from './attachments/attach';
import { withoutJunitXml } from './attachments/junit-report';
import { editTexts, revisionsOf } from './attachments/since/browse-past';
import { withPause } from './attachments/pause/attach-pause';
import { splitOffVariables } from './attachments/pause/variables-text';
import { CodeBrowser } from './code-browser';
import { PlaceFinder } from './place-finder';
import { removeTracingVariables } from './tracing';

type Params<Name extends keyof EngineRequests> = EngineRequests[Name]['params'];

export interface EngineOptions extends WorkspaceOptions {
  /** The folder that holds `dist/` and `prompts/`. */
  installDirectory: string;
  editorChat?: EditorChat;
  onEvent: (event: EngineEvent) => void;
}

/** The one entry point to a workspace, for the editor's child process and the command line alike. */
export class Engine {
  readonly records: ModelRecords;
  private readonly prompts: Prompts;
  private readonly cacheDirectory: string;
  private readonly buffers = new Map<string, string | null>();
  private latest: Codebase | undefined;
  private hasRanked = false;
  private opening: Promise<WorkspaceIndex> | undefined;

  constructor(private readonly options: EngineOptions) {
    removeTracingVariables(process.env);
    this.prompts = new Prompts(join(options.installDirectory, 'prompts'));
    this.records = openRecords(options.cacheDirectory);
    this.cacheDirectory = options.cacheDirectory ?? defaultCacheDirectory();
  }

  setBuffer(file: string, text: string | null): void {
    this.buffers.set(file, text);
  }

  async index(files?: string[], signal?: AbortSignal): Promise<IndexSummary> {
    return (await this.refresh(files, signal)).summary;
  }

  /** Remembered until the next commit. */
  async history(): Promise<History | undefined> {
    const { roots, useHistory = true } = this.options;
    return useHistory ? openHistory(roots, { cacheDirectory: this.cacheDirectory }) : undefined;
  }

  /** Does ahead of time what would slow the first search. */
  async prepare(): Promise<void> {
    const history = await this.history();
    if (this.hasRanked || !this.latest) return;
    this.hasRanked = true;
    await rehearse(this.latest, history);
  }

  /**
   * The code as it is now, for looking up methods and their neighbours. A caller that reports every change, as the
   * editor does, names the `files` that it asks about, and no others are looked at.
   */
  async browse(signal?: AbortSignal, files?: string[]): Promise<CodeBrowser> {
    const before = this.latest;
    const narrow = files && (await this.refresh(files, signal).catch(() => undefined));
    // A file that has just gone may have moved, before the editor could tell where to.
    const hasGone = (file: string): boolean => before?.file(file) !== undefined && !narrow?.codebase.file(file);
    const { codebase, summary } = narrow && !files.some(hasGone) ? narrow : await this.refresh(undefined, signal);
    return new CodeBrowser(codebase, summary.warnings);
  }

  async locate(params: Params<'locate'>, signal?: AbortSignal): Promise<Investigation> {
    const { id, settings, attach: requests = [] } = params;
    const { text: given, frames } = splitOffVariables(await withoutJunitXml(params.report));
    // A report that will be refused should not wait for the index.
    if (given.trim() || requests.length === 0) readReport(given);
    return this.investigate(settings, signal, async (context) => {
      const { roots, useHistory, installDirectory, onEvent } = this.options;
      const { report: standIn, ...attached } = await attach(requests, {
        codebase: context.codebase,
        report: given,
        roots,
        useHistory,
        includeTests: settings.includeTests,
        installDirectory,
        cacheDirectory: this.cacheDirectory,
        token: settings.models?.token,
        signal,
        onProgress: (message) => onEvent({ type: 'attach-progress', id, message }),
      });
      const report = given.trim() ? given : standIn;
      if (!report && attached.warnings.length > 0) throw new CulpritError('input', attached.warnings.join(' '));
      const attachments = await withPause(attached.attachments, frames, given, context.codebase);
      return locate({ id, report: report ?? '', ...attached, attachments, ...context });
    });
  }

  steer({ investigation, steering, settings }: Params<'steer'>, signal?: AbortSignal): Promise<Investigation> {
    return this.investigate(settings, signal, (context) => steer({ investigation, steering, ...context }));
  }

  async repair({ id, request: given }: Params<'repair'>, signal?: AbortSignal): Promise<Repair> {
    const request = { ...given, report: given.report && (await withoutJunitXml(given.report)) };
    if (request.report !== undefined) readReport(request.report);
    const { codebase } = await this.refresh(undefined, signal);
    if (request.suspect || request.target) checkRequest(request, codebase);
    const models = await this.connect(request.models, signal);
    // LangGraph is slow to load, and most runs never need it.
    const { proposeFix } = await import('../repair/propose-fix');
    return proposeFix({
      request: await this.withSuspect(request, signal),
      codebase,
      roots: this.options.roots,
      installDirectory: this.options.installDirectory,
      models,
      prompts: this.prompts,
      signal,
      onUpdate: (repair) => this.options.onEvent({ type: 'repair', id, repair }),
    });
  }

  revisions(): Promise<Revision[]> {
    return revisionsOf(this.options);
  }

  editTexts({ file, edit }: Params<'editTexts'>): Promise<EditTexts> {
    return editTexts(this.options, file, edit);
  }

  async close(): Promise<void> {
    const index = await this.opening?.catch(() => undefined);
    this.opening = undefined;
    await index?.close();
  }

  /** A repair that is given only a report starts from that report's top suspect. */
  private async withSuspect(request: RepairRequest, signal?: AbortSignal): Promise<RepairRequest> {
    const { report, suspect, target, models, budget } = request;
    if (suspect || target || report === undefined) return request;
    const { suspects, match } = await this.locate({ id: randomUUID(), report, settings: { models, budget } }, signal);
    if (match === 'none' || !suspects[0]) {
      throw new CulpritError('input', 'Nothing in this workspace matches the report. Name the file to fix instead.');
    }
    return { ...request, suspect: suspects[0] };
  }

  private async investigate(
    settings: LocateSettings,
    signal: AbortSignal | undefined,
    run: (context: Context) => Promise<Investigation>,
  ): Promise<Investigation> {
    this.hasRanked = true;
    const [{ codebase, summary }, history] = await Promise.all([this.refresh(undefined, signal), this.history()]);
    const finder = new PlaceFinder(codebase);
    // A file that was left out of the index may be the very one that the report is about.
    const completed = (investigation: Investigation): Promise<Investigation> =>
      finder.withTexts({ ...investigation, warnings: [...new Set([...investigation.warnings, ...summary.warnings])] });
    let sent = Promise.resolve();
    const onUpdate = (update: Investigation): void => {
      sent = sent.then(async () =>
        this.options.onEvent({ type: 'investigation', investigation: await completed(update) }),
      );
    };
    const { models } = settings;
    const result = await run({
      codebase,
      history,
      settings,
      connect: models && (() => this.connect(models, signal)),
      prompts: this.prompts,
      records: this.records,
      signal,
      onUpdate,
    }).finally(() => sent);
    return completed(result);
  }

  /** The clients of the servers are slow to load, and a run without a model never needs them. */
  private async connect(settings: ModelSettings, signal?: AbortSignal): Promise<Models> {
    const { connectModels } = await import('../model/connect');
    return connectModels(settings, signal, this.options.editorChat);
  }

  private async refresh(
    files: string[] | undefined,
    signal: AbortSignal | undefined,
  ): Promise<{ codebase: Codebase; summary: IndexSummary }> {
    const { onEvent } = this.options;
    const index = await this.open();
    for (const [file, text] of this.buffers) index.setBuffer(file, text);
    this.buffers.clear();
    const summary = await index.refresh({
      files,
      signal,
      onProgress: (progress) => onEvent({ type: 'index-progress', progress }),
    });
    onEvent({ type: 'indexed', summary });
    return { codebase: (this.latest = index.codebase), summary };
  }

  /** A failure is not remembered, so that the next request works once its cause is gone. */
  private open(): Promise<WorkspaceIndex> {
    const { installDirectory, roots, cacheDirectory, excludes } = this.options;
    this.opening ??= WorkspaceIndex.open({ installDirectory, roots, cacheDirectory, excludes }).catch(
      (error: unknown) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }
}
