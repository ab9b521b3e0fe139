import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { startModelServer } from '../support/model-server';
import { projectFolder } from './launch-editor';
import { agentsWithWideFix } from './scripted-agents';

/**
 * Puts in `folder` what host-suite.ts expects: two roots, a source in Latin-1 with CRLF, an excluded folder, and
 * workspace settings that try to send the code elsewhere.
 */
export async function prepareHostSuite(folder: string) {
  const server = await startModelServer({ models: ['stand-in:7b', 'large:cloud'], reply: agentsWithWideFix });
  const decoy = await startModelServer({ models: ['decoy:7b'], reply: agentsWithWideFix });
  const write = (file: string, content: string | Buffer) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  };

  cpSync(join(projectFolder, 'example/depot'), join(folder, 'depot'), { recursive: true });
  cpSync(
    join(projectFolder, 'test/fixtures/reports/forms/03-plain-caused-by-suppressed.txt'),
    join(folder, 'report.txt'),
  );
  const codes = 'depot/src/main/java/com/example/depot/util/Codes.java';
  const source = readFileSync(join(folder, codes), 'utf8').replace('text routines', 'text routines für Größen');
  write(codes, Buffer.from(source.replace(/\r?\n/g, '\r\n'), 'latin1'));
  write('the [labels]/src/Printer.java', 'class Printer {\n  void printBarcode() {\n  }\n}\n');
  write('the [labels]/old/Plotter.java', 'class Plotter {\n  void plotBarcode() {\n  }\n}\n');
  const settings = { 'culprit.host': decoy.url, 'culprit.allowCloudModels': true, 'files.exclude': { '**/old': true } };
  write('suite.code-workspace', JSON.stringify({ folders: [{ path: 'depot' }, { path: 'the [labels]' }], settings }));

  const suite = join(folder, 'host-suite.js');
  const entryPoints = [join(projectFolder, 'test/editor/host-suite.ts')];
  await build({ entryPoints, outfile: suite, bundle: true, platform: 'node', external: ['vscode'] });
  return {
    suite,
    workspace: join(folder, 'suite.code-workspace'),
    userSettings: { 'culprit.host': server.url, 'files.autoSave': 'off' },
    close: () => Promise.all([server.close(), decoy.close()]),
  };
}
