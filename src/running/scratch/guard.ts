// A process of its own, which cleans up however Culprit ends: its standard input closes even after a SIGKILL.
// Each line of that input is the id of the shell that is running now, or 0 for none.
import { createInterface } from 'node:readline';
import { endProcesses } from './processes';
import { removeTree } from './remove-tree';

const folder = process.argv[2]!;
let id = 0;

createInterface({ input: process.stdin })
  .on('line', (line) => (id = Number(line)))
  .on('close', () => {
    endProcesses(folder, id > 0 ? { id, isRunning: true } : undefined);
    void removeTree(folder);
  });
