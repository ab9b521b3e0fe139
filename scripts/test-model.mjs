// Where the tests' small real model lives, and how a server for it is started.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const TEST_MODEL = 'smollm2:135m';

const userCache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
export const modelStore = process.env.CULPRIT_TEST_MODELS || join(userCache, 'culprit-test-models');

/** The model's GGUF file in Ollama's store, once it has been imported. */
export function testModelWeights() {
  const manifest = join(modelStore, 'manifests/registry.ollama.ai/library', ...TEST_MODEL.split(':'));
  if (!existsSync(manifest)) return undefined;
  const { layers } = JSON.parse(readFileSync(manifest, 'utf8'));
  const { digest } = layers.find(({ mediaType }) => mediaType.endsWith('.model'));
  const weights = join(modelStore, 'blobs', digest.replace(':', '-'));
  return existsSync(weights) ? weights : undefined;
}

/** A private `ollama serve` on the test store, which leaves the user's own Ollama alone. */
export function serveOllama() {
  return startServer('/api/version', (port, home) => ({
    command: ['ollama', 'serve'],
    environment: {
      HOME: home,
      USERPROFILE: home,
      OLLAMA_HOST: `127.0.0.1:${port}`,
      OLLAMA_MODELS: modelStore,
      OLLAMA_NO_CLOUD: '1',
      // Another server may be using the same store.
      OLLAMA_NOPRUNE: '1',
    },
  }));
}

/** Starts a program on a free loopback port and waits until `readyPath` answers. */
export async function startServer(readyPath, describe) {
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), 'culprit-server-'));
  const { command, environment } = describe(port, home);
  const child = spawn(command[0], command.slice(1), { env: { ...process.env, ...environment } });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log = (log + text).slice(-4000)));
  child.on('error', (error) => (log += error.message));
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  const url = `http://127.0.0.1:${port}`;
  const close = async () => {
    child.kill();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const deadline = Date.now() + 150_000;
  while (!(await fetch(url + readyPath).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode || Date.now() > deadline) {
      await close();
      throw new Error(`${command[0]} did not start:\n${log}`);
    }
    await sleep(100);
  }
  return { url, close };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
