// Ranks "VERB /path returns 500" for every endpoint of some workspaces, and counts how often its handler comes first.
import { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { groupBy } from '../../src/ranking/collections';
import { rankMethods } from '../../src/ranking/ranker';
import { readReport } from '../../src/report/read-report';
import { runCommand } from '../ranking/command';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import { declaredEndpoints, type Endpoint } from './declared-endpoints';

runCommand(
  new Command('npm run bench:handlers --').argument('<workspaces...>').action(async (workspaces: string[]) => {
    for (const workspace of workspaces) await measureFolder(resolve(workspace));
  }),
);

async function measureFolder(path: string): Promise<void> {
  const cacheDirectory = mkdtempSync(join(tmpdir(), 'culprit-bench-'));
  const roots = [{ name: basename(path), path }];
  const index = await WorkspaceIndex.open({
    installDirectory: INSTALL_DIRECTORY,
    roots,
    cacheDirectory,
    transient: true,
  });
  try {
    await index.refresh();
    console.log(`${basename(path)}: ${await measure(index.codebase, declaredEndpoints(path))}`);
  } finally {
    await index.close();
    rmSync(cacheDirectory, { recursive: true });
  }
}

/** Where several handlers declare the same request, as services may, the report cannot tell which of them is meant. */
async function measure(codebase: Codebase, endpoints: Endpoint[]): Promise<string> {
  let [own, alike] = [0, 0];
  for (const [request, sharers] of groupBy(endpoints, ({ request }) => request)) {
    const [first] = await (await rankMethods({ report: readReport(`${request} returns 500`), codebase })).top(1);
    const isFirst = ({ file, line }: Endpoint): boolean =>
      file === first?.file && first.startLine <= line && line <= first.endLine;
    const hits = sharers.filter(isFirst).length;
    own += hits;
    if (hits > 0) alike += sharers.length;
    else console.error(`${request}: ${first?.name} before ${sharers[0]!.file}:${sharers[0]!.line}`);
  }
  return `${endpoints.length} endpoints, own handler first for ${own}, a handler of the same request for ${alike}`;
}
