import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { SOURCE_ENDINGS } from '../../src/languages/endings';
import { MODEL_STAGES, STAGE_WORDS } from '../../src/protocol/investigation';
import { PANEL_COMMANDS } from '../../src/protocol/panel-messages';
import { DEFAULT_BUDGETS } from '../../src/protocol/settings';
import { installDirectory } from '../support/paths';

const { commands, configuration, walkthroughs, views, menus, keybindings } = manifest.contributes;
const settings = Object.assign({}, ...configuration.map(({ properties }) => properties));

test('every command that the panel, a menu, a key or a link runs is declared', () => {
  const used = [
    ...JSON.stringify([menus, keybindings, walkthroughs, configuration]).matchAll(/command"?:"?(culprit\.\w+)/g),
  ];
  const names = [...used.map(([, name]) => name), ...PANEL_COMMANDS.map((name) => `culprit.${name}`)];
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining(names));
});

test('the menus for code are offered in the files of every language', () => {
  const conditions = Object.values(menus).flatMap((items) => items.map(({ when = '' }) => when));
  const patterns = conditions.flatMap((when) => /^resourceExtname (.*) && resourceScheme/.exec(when)?.[1] ?? []);
  const endings = SOURCE_ENDINGS.map((ending) => ending.slice(1)).join('|');
  expect([...new Set(patterns)]).toEqual([`=~ /^\\.(${endings})$/`]);
});

test('the keys apply only while a chain is active', () => {
  expect(keybindings.filter(({ when }) => !when.startsWith('culprit.chainActive'))).toEqual([]);
});

test('the settings name the stages and the budgets that the engine has', () => {
  const { items } = settings['culprit.skipStages'];
  expect([items.enum, items.enumDescriptions]).toEqual([MODEL_STAGES, MODEL_STAGES.map((name) => STAGE_WORDS[name])]);
  for (const limit of Object.keys(DEFAULT_BUDGETS.quick)) {
    const told = Object.entries(DEFAULT_BUDGETS).map(
      ([effort, each]) => `${each[limit].toLocaleString('en-US')} for ${effort}`,
    );
    expect(settings[`culprit.ceiling.${limit}`].markdownDescription).toContain(told.join(', '));
  }
});

test('every setting is in the manual', () => {
  const manual = readFileSync(join(installDirectory, 'docs/use.md'), 'utf8');
  expect(Object.keys(settings).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('the icons and the pages of the walkthrough exist', () => {
  const files = [manifest.icon, views.culprit[0].icon, ...walkthroughs[0].steps.map(({ media }) => media.markdown)];
  expect(files.filter((file) => !existsSync(join(installDirectory, file)))).toEqual([]);
});

test('the extension host loads no engine code', async () => {
  const { metafile } = await build({
    absWorkingDir: installDirectory,
    entryPoints: ['src/extension/main.ts'],
    bundle: true,
    platform: 'node',
    external: ['vscode'],
    metafile: true,
    write: false,
  });
  const parts = Object.keys(metafile.inputs)
    .filter((input) => !input.endsWith('/endings.ts'))
    .map((input) => /(?:^src|node_modules)\/([^/]+)/.exec(input)?.[1]);
  const own = ['extension', 'export', 'weighing', 'protocol'];
  const libraries = ['diff', 'imurmurhash', 'signal-exit', 'vscode-jsonrpc', 'write-file-atomic', 'zod'];
  expect(parts.filter((part) => ![...own, ...libraries].includes(part!))).toEqual([]);
});
