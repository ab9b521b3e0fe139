// Starts a real VS Code (code-server) in a real browser. It does not need vitest, so a script can drive it too.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

export const projectFolder = resolve(__dirname, '../..');

/** How long a test waits for anything. Only a failure waits it out, so it is long enough for a crowded machine. */
export const PATIENCE_MILLISECONDS = 120_000;

export interface EditorOptions {
  /** The paths of `code-server` and of Chromium. */
  programs: { codeServer: string; browser: string };
  /** An empty folder for the editor's settings, extensions, history and caches. */
  profile: string;
  /** User settings. Set `culprit.host`, or the extension looks for the Ollama of this machine. */
  settings: Record<string, unknown>;
  /** Packs what is in dist/ and installs the vsix. */
  install?: boolean;
  /** Leaves Workspace Trust on, so that a folder opens in Restricted Mode. */
  askForTrust?: boolean;
}

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'security.workspace.trust.startupPrompt': 'never',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  // Without a GPU, each frame of an animation is drawn by the processor.
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  // The built-in extensions would otherwise call their makers.
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
};

export async function launchEditor({ programs, profile, settings, install, askForTrust }: EditorOptions) {
  const dataFolder = join(profile, 'data');
  const [program, ...entry] = commandOf(programs.codeServer);
  const common = [...entry, '--user-data-dir', dataFolder, '--extensions-dir', join(profile, 'extensions')];
  const homes = ['HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'CULPRIT_CACHE_DIR'].map((name) => [name, profile]);
  const env = { ...process.env, ...Object.fromEntries(homes), EXTENSIONS_GALLERY: '{}' };

  let userSettings = QUIET_SETTINGS;
  function changeSettings(changes: Record<string, unknown>) {
    userSettings = { ...userSettings, ...changes };
    mkdirSync(join(dataFolder, 'User'), { recursive: true });
    writeFileSync(join(dataFolder, 'User', 'settings.json'), JSON.stringify(userSettings, undefined, 2));
  }
  changeSettings(settings);

  if (install) {
    const vsix = join(profile, 'culprit.vsix');
    await promisify(execFile)(process.execPath, ['scripts/package.mjs', '--out', vsix], { cwd: projectFolder });
    await promisify(execFile)(program, [...common, '--install-extension', vsix, '--force'], { env });
  }

  const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  if (!askForTrust) flags.push('--disable-workspace-trust');
  const { server, stopServer, address } = await startServer(
    program,
    [...common, ...flags, '--ignore-last-opened'],
    env,
  );

  const browser = await chromium.launch({
    executablePath: programs.browser,
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);

  /** Opens a folder or a `.code-workspace` file. */
  async function open(path: string, query: Record<string, string> = {}) {
    const kind = path.endsWith('.code-workspace') ? 'workspace' : 'folder';
    await page.goto(`http://${address}/?${new URLSearchParams({ [kind]: path, ...query })}`);
  }

  return {
    page,
    address,
    dataFolder,
    serverProcessId: server.pid!,
    /** code-server reads the user's settings when a window opens, so `open` must follow. */
    changeSettings,
    open,
    /** The same, with Culprit run from this project's folder. */
    openWithCulprit: (path: string) =>
      open(path, {
        payload: JSON.stringify([['extensionDevelopmentPath', `vscode-remote://${address}${projectFolder}`]]),
      }),
    async close() {
      await browser.close();
      if (stopServer()) await once(server, 'exit');
    },
  };
}

export type Editor = Awaited<ReturnType<typeof launchEditor>>;

/** conda's wrapper splits arguments at spaces and takes any `node`, so its files are run directly. */
function commandOf(codeServer: string) {
  const prefix = dirname(dirname(realpathSync(codeServer)));
  const entry = join(prefix, 'share/code-server/out/node/entry.js');
  return existsSync(entry) ? [join(prefix, 'bin/node'), entry] : [codeServer];
}

/** code-server gives up when its own child takes 10 s to start, as it can on a busy machine, so it is tried again. */
async function startServer(program: string, words: string[], env: NodeJS.ProcessEnv) {
  for (let attempt = 1; ; attempt++) {
    // In a process group of its own, so that closing it also ends the extension host and the engine.
    const server = spawn(program, words, { env, detached: true });
    const stopServer = () =>
      server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
    process.once('exit', stopServer);
    try {
      return { server, stopServer, address: await listeningAddress(server) };
    } catch (error) {
      if (attempt === 3 || !String(error).includes('timed out')) throw error;
    }
  }
}

function listeningAddress(server: ReturnType<typeof spawn>) {
  return new Promise<string>((found, fail) => {
    let output = '';
    const listen = (chunk: Buffer) => {
      output += chunk;
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (address) found(address);
    };
    server.stdout!.on('data', listen);
    server.stderr!.on('data', listen);
    server.once('error', fail);
    server.once('exit', () => fail(new Error(`code-server ended before it listened:\n${output}`)));
  });
}
