import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { projectFolder } from './launch-editor';

const SHOWN = { type: 'boolean', default: true };

/** Makes an extension of companion.ts in a new folder. */
export async function buildCompanion(folder: string) {
  const properties = { 'java.debug.settings.showToString': SHOWN, 'java.debug.settings.showLogicalStructure': SHOWN };
  const manifest = {
    ...{ name: 'companion', publisher: 'test', version: '1.0.0', engines: { vscode: '^1.96.0' } },
    main: 'main.js',
    activationEvents: ['*'],
    contributes: { debuggers: [{ type: 'java', label: 'Java' }], configuration: { properties } },
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  const entryPoints = [join(projectFolder, 'test/editor/companion.ts')];
  await build({ entryPoints, outfile: join(folder, 'main.js'), bundle: true, platform: 'node', external: ['vscode'] });
}
