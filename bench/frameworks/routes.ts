// Compares Culprit's routes with those of a running application. bench/README.md explains the two checks.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { withApplication, type ReportedRoute } from './running-app';

const folder = join(__dirname, 'app');
/** Values for variables and wildcards. Some are the fixed segments of other routes, so that patterns compete. */
const VALUES = ['42', '2024', 'open', 'new', 'rare', 'ping', 'size', 'a.png', 'caf%C3%A9'];
const VERBS = ['GET', 'POST', 'PUT', 'DELETE'];

/** One spelling for all frameworks. A last variable that may be missing makes two routes. */
function spellings(verb: string, pattern: string): string[] {
  const plain = pattern.replace(/\{(\*\w*|\w*\.\.\.|\w+:\.\+)\}/, '**').replace(/^\/base\/$/, '/base');
  const paths = plain.endsWith('?}') ? [plain.replace('?}', '}'), plain.replace(/\/[^/]*$/, '')] : [plain];
  return paths.map((path) => `${verb} ${path}`);
}

function compareLists({ application }: Codebase, reported: readonly ReportedRoute[]): string[] {
  const theirs = new Set(reported.flatMap(({ verb, pattern }) => spellings(verb, pattern)));
  const ours = new Set(
    application.routes.flatMap(({ verb, pattern, contextPaths, place }) => {
      const prefix = place.file.includes('Ktor') ? '' : contextPaths.toSorted((a, b) => b.length - a.length)[0];
      return spellings(/\.(do[A-Z]\w+|service)$/.test(place.name) ? 'SOME' : verb, prefix + pattern);
    }),
  );
  console.log(`The application reports ${theirs.size} routes, and Culprit finds ${ours.size}.`);
  return [
    ...[...theirs].filter((route) => !ours.has(route)).map((route) => `missed: ${route}`),
    ...[...ours].filter((route) => !theirs.has(route)).map((route) => `invented: ${route}`),
  ];
}

function requestsFor({ verb, pattern, query }: ReportedRoute): [verb: string, path: string][] {
  const paths = VALUES.map((value) => pattern.replace(/\{(?:[^{}]|\{[^{}]*\})*\}|\*+/g, value).replace('?', '1'));
  const verbs = new Set(verb === 'ANY' || verb === 'SOME' ? VERBS : [verb]);
  const search = query.length > 0 ? `?${query.join('&')}` : '';
  return [...new Set(paths)].flatMap((path) => [...verbs].map((verb): [string, string] => [verb, path + search]));
}

/** Each handler answers with its file and line. Requests that the application turns down must find no handler either. */
async function compareAnswers({ application }: Codebase, reported: readonly ReportedRoute[]): Promise<string[]> {
  const faults: string[] = [];
  let count = 0;
  for (const route of reported) {
    for (const [verb, path] of requestsFor(route)) {
      const response = await fetch(route.origin + path, { method: verb });
      const answer = await response.text();
      const handlers = application
        .handlersOf({ verb, path })
        .filter(({ fit }) => fit === 'exact')
        .map(({ route }) => `${basename(route.place.file)}:${route.line}`);
      const expected = response.ok ? answer : '';
      if (handlers.join() !== expected)
        faults.push(`${verb} ${path}: ${expected || response.status}, not ${handlers.join() || 'none'}`);
      count++;
    }
  }
  console.log(`Culprit names the handler that answers for ${count - faults.length} of ${count} requests.`);
  return faults;
}

async function main(): Promise<void> {
  if (!process.argv.includes('--no-build'))
    execFileSync('mvn', ['-q', '-B', 'package'], { cwd: folder, stdio: 'inherit' });
  const cacheDirectory = mkdtempSync(join(tmpdir(), 'culprit-bench-'));
  const roots = [{ name: 'app', path: folder }];
  const index = await WorkspaceIndex.open({ installDirectory: resolve(__dirname, '../..'), roots, cacheDirectory });
  const [reported, faults] = [[] as ReportedRoute[], [] as string[]];
  try {
    await index.refresh();
    for (const stack of ['servlet', 'reactive'] as const) {
      await withApplication(join(folder, 'target/forms.jar'), stack, async (routes) => {
        reported.push(...routes);
        faults.push(...(await compareAnswers(index.codebase, routes)));
      });
    }
    faults.push(...compareLists(index.codebase, reported));
  } finally {
    await index.close();
    rmSync(cacheDirectory, { recursive: true });
  }
  console.log(faults.join('\n') || 'All agree.');
  process.exitCode = Number(faults.length > 0);
}

void main();
