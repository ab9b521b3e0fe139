import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Packages that are shipped as files of their own, which the bundles' inputs do not show. */
const COPIED_PACKAGES = [
  'kuzu',
  'kuzu-wasm',
  'tree-sitter-java',
  '@tree-sitter-grammars/tree-sitter-kotlin',
  'web-tree-sitter',
];
/** The libraries that are compiled into Kuzu. */
const KUZU_LIBRARIES = 'node_modules/kuzu/kuzu-source/third_party';

function licenceTexts(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
}

function packageNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return [`${name} ${version} (${license})`, ...licenceTexts(folder)].join('\n\n');
}

function kuzuLibraryNotices() {
  return readdirSync(KUZU_LIBRARIES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => licenceTexts(join(KUZU_LIBRARIES, name)).map((text) => `${name}, in Kuzu\n\n${text}`));
}

/** The licences of all third-party code in dist/, given the paths of the bundles' input files. */
export function thirdPartyNotices(inputs) {
  const bundled = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const folders = new Set([...bundled, ...COPIED_PACKAGES.map((name) => `node_modules/${name}`)]);
  const packages = [...folders].filter((folder) => existsSync(join(folder, 'package.json'))).map(packageNotice);
  const notices = ['Culprit includes the following software.', ...new Set(packages.sort()), ...kuzuLibraryNotices()];
  return `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
