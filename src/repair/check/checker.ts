import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, sep } from 'node:path';
import pLimit from 'p-limit';
import type { Codebase } from '../../codebase/codebase';
import { TOKEN_VARIABLE } from '../../model/servers/address';
import { CulpritError } from '../../protocol/errors';
import type { CheckRun, RepairRequest } from '../../protocol/repair';
import { splitWorkspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import { changesOf } from '../patch';
import { currentText, encodeLike, pathOf, readSaved } from '../saved-files';
import type { Draft, Scope } from '../scope';
import { copyRoots } from './copy-tree';
import { countTests, excerptOf, type Failure, readFailures } from './failures';
import { type CommandResult, runCommand } from './run-command';

const DEFAULT_TIMEOUT_SECONDS = 300;
const EXCERPT_LINES = 60;
/** How shells say that they could not start a program: POSIX has two codes, and cmd.exe one. */
const NOT_STARTED = [126, 127, 9009];
/** Secrets, and what would point the command at the real repository or change how Node starts. */
const WITHHELD = new RegExp(
  `^(${TOKEN_VARIABLE}|OLLAMA_(API_KEY|HOST)|GIT_(DIR|WORK_TREE|INDEX_FILE)|ELECTRON_RUN_AS_NODE|OLDPWD|INIT_CWD)$`,
  'i',
);
const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

export interface CheckResult {
  run: CheckRun;
  failures: Failure[];
  testCount?: number;
}

export interface CheckSetup {
  check: NonNullable<RepairRequest['check']>;
  scope: Scope;
  roots: readonly WorkspaceRoot[];
  codebase: Codebase;
  token?: string;
}

/** Runs the user's command on a draft. Each run has a fresh copy of the workspace, so none sees what another left. */
export class Checker {
  private unsaved: Promise<Map<string, string>> | undefined;

  constructor(private readonly setup: CheckSetup) {}

  async run(draft: Draft, signal?: AbortSignal): Promise<CheckResult> {
    const scratch = await realpath(await mkdtemp(join(tmpdir(), 'culprit-check-')));
    const removeAtExit = (): void => rmSync(scratch, REMOVAL);
    process.on('exit', removeAtExit);
    try {
      const copies = await this.copyWorkspace(scratch, draft, signal).catch(explainFailedCopy);
      const { check, scope, token } = this.setup;
      const directory = splitWorkspaceFile(copies, scope.files[0]!.file)!.root.path;
      const timeoutSeconds = check.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
      const environment = { ...environmentWithout(token), PWD: directory };
      const result = await runCommand(check.command, { directory, environment, timeoutSeconds, signal });
      const output = result.output.replaceAll(directory + sep, '').replaceAll(scratch, '..');
      if (draft === scope.original) checkStarted({ ...result, output });
      return summarize({ ...result, output }, timeoutSeconds);
    } finally {
      process.off('exit', removeAtExit);
      // A build daemon may still hold files open on Windows, which must not cost the user the result.
      await rm(scratch, REMOVAL).catch(() => undefined);
    }
  }

  private async copyWorkspace(
    scratch: string,
    draft: Draft,
    signal: AbortSignal | undefined,
  ): Promise<WorkspaceRoot[]> {
    const { roots, scope } = this.setup;
    // Folders keep their names, because builds name projects after them and reach their neighbours by them.
    const names = roots.map(({ path }) => basename(path) || 'workspace');
    const copies = roots.map(({ name }, at) => ({
      name,
      path: join(scratch, names[at] + (names.indexOf(names[at]!) < at ? `-${at}` : '')),
    }));
    const sources = await Promise.all(roots.map(({ path }) => realpath(path)));
    await copyRoots(
      copies.map(({ path }, at) => ({ source: sources[at]!, copy: path })),
      signal,
    );

    const texts = new Map(await (this.unsaved ??= this.findUnsaved()));
    for (const { file, after } of changesOf(scope, draft)) texts.set(file, after);
    for (const [file, text] of texts) {
      const path = pathOf(copies, file);
      const bytes = encodeLike(await readSaved(roots, file), text);
      await mkdir(dirname(path), { recursive: true });
      // Removing it first also replaces a read-only file.
      await rm(path, { force: true });
      await writeFile(path, bytes);
    }
    return copies;
  }

  /** The files whose text in the editor is not the one on disk. */
  private async findUnsaved(): Promise<Map<string, string>> {
    const { codebase, roots } = this.setup;
    const unsaved = new Map<string, string>();
    const queue = pLimit(16);
    const compare = async (file: string): Promise<void> => {
      const { text, isSaved } = await currentText(codebase, roots, file);
      if (!isSaved) unsaved.set(file, text);
    };
    await Promise.all(codebase.files.map(({ file }) => queue(compare, file)));
    return unsaved;
  }
}

function environmentWithout(token: string | undefined): NodeJS.ProcessEnv {
  const secrets = [token?.trim(), process.env[TOKEN_VARIABLE]?.trim()].filter((secret) => secret) as string[];
  // A placeholder such as "x" stands in half of all variables, so a short token must be the whole value.
  const holdsSecret = (value: string): boolean =>
    secrets.some((secret) => (secret.length < 8 ? value === secret : value.includes(secret)));
  return Object.fromEntries(
    Object.entries(process.env).filter(([name, value = '']) => !WITHHELD.test(name) && !holdsSecret(value)),
  );
}

function explainFailedCopy(error: NodeJS.ErrnoException): never {
  if (!error.syscall) throw error;
  throw new CulpritError(
    'index',
    `The workspace could not be copied for the check (${error.message}). Make room in ${tmpdir()}, or give no check.`,
  );
}

function checkStarted({ exitCode, output }: CommandResult): void {
  if (!NOT_STARTED.includes(exitCode ?? 0) && !/^'.*' is not recognized as an internal or external/.test(output))
    return;
  const lastWords = output.trim().split('\n').slice(-2).join(' ');
  throw new CulpritError('input', `The check command could not be started (${lastWords}). Correct it, or give none.`);
}

function summarize({ exitCode, timedOut, output }: CommandResult, timeoutSeconds: number): CheckResult {
  const passed = exitCode === 0 && !timedOut;
  const note = timedOut ? `\n[Ended after ${timeoutSeconds} s.]` : '';
  const excerpt = (excerptOf(output, EXCERPT_LINES) + note).trim();
  return {
    run: { passed, timedOut, output: excerpt || (passed ? '' : `[No output. The exit code was ${exitCode}.]`) },
    failures: passed ? [] : readFailures(output),
    testCount: countTests(output),
  };
}
