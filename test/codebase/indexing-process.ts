// A program that the fault tests start, limit and kill. It prints the graph of a folder as JSON.
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { wholeGraph } from './graph-lines';

async function main() {
  const { installDirectory, folder, cacheDirectory } = JSON.parse(process.argv[2]);
  const index = await WorkspaceIndex.open({
    installDirectory,
    roots: [{ name: 'root', path: folder }],
    cacheDirectory,
  });
  const summary = await index.refresh({ onProgress: ({ phase, done }) => done === 0 && console.error(phase) });
  console.log(JSON.stringify({ summary, graph: await wholeGraph(index.codebase) }));
  await index.close();
}

void main();
