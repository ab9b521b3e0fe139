import type { ResourceLanguage } from '../language';
import { readManifest, readScreen, readValues } from './android';
import { readJsonMessages } from './json-messages';
import { readXmlChangeLog, readYamlChangeLog } from './liquibase';
import { readMarkup, spanOf, type Element } from './markup';
import { readMapper } from './mybatis';
import { isJsonOfMessages, isSettings, isSqlScript, isTemplate, isXmlOfInterest, isYamlOfInterest } from './paths';
import { readProperties } from './properties';
import { Resource } from './resource';
import { readSettings } from './settings';
import { readBeans } from './spring-beans';
import { readSqlScript } from './sql-script';
import { readTemplate } from './templates';
import { readWebXml } from './web-xml';
import { readYaml } from './yaml';

type XmlReader = (resource: Resource, root: Element) => void;

const XML_READERS = new Map<string, XmlReader>([
  ['mapper', readMapper],
  ['sqlMap', readMapper],
  ['databaseChangeLog', readXmlChangeLog],
  ['beans', readBeans],
  ['web-app', readWebXml],
  ['web-fragment', readWebXml],
]);
const XML_SETTINGS = /^((logback|log4j2)(-[\w-]+)?|mybatis-?config|SqlMapConfig|persistence|hibernate\.cfg|ehcache)$/i;
const ANDROID_FOLDER = /(?:^|\/)(layout|menu|xml|navigation|values)(?:-[^/]+)?\/[^/]+$/;
/** The name of the first tag, without its prefix, or else something that comes before it. */
const PROLOG_OR_ROOT = /<!--[^]*?(?:-->|$)|<(?:[\w-]+:)?([A-Za-z][\w.-]*)/g;

export const RESOURCE_LANGUAGES: readonly ResourceLanguage[] = [
  language('Properties', (file) => file.endsWith('.properties'), readPropertiesFile),
  language('YAML', isYamlOfInterest, readYamlFile),
  language('XML', isXmlOfInterest, readXmlFile),
  language('JSON', isJsonOfMessages, readJsonMessages),
  language('SQL', isSqlScript, readSqlScript),
  language('Template', isTemplate, readTemplate),
];

function language(name: string, owns: (file: string) => boolean, fill: (resource: Resource) => void): ResourceLanguage {
  return {
    name,
    owns,
    read(text, file) {
      const resource = new Resource(file, text);
      fill(resource);
      const { outline, entries } = resource;
      return outline.methods.length + entries.length > 0 ? { outline, entries } : undefined;
    },
  };
}

function readPropertiesFile(resource: Resource): void {
  const documents = readProperties(resource.text);
  if (isSettings(resource.file)) return readSettings(resource, documents);
  // The last of a repeated key stands.
  for (const { key, value, start } of new Map(documents.flat().map((entry) => [entry.key, entry])).values()) {
    resource.addEntry('message', key, start, undefined, value);
  }
}

function readYamlFile(resource: Resource): void {
  const documents = readYaml(resource);
  const has = (start: string): boolean => documents.flat().some(({ key }) => key.startsWith(start));
  if (has('databaseChangeLog')) readYamlChangeLog(resource, documents.flat());
  // Kubernetes has an `application.yaml` of its own.
  else if (isSettings(resource.file) && !has('apiVersion')) readSettings(resource, documents);
}

function readXmlFile(resource: Resource): void {
  const read = xmlReaderOf(resource);
  const root = read && readMarkup(resource.text, 'xml').children[0];
  if (!root) return;
  for (const { isClosed, start } of [root, ...root.descendants()]) if (!isClosed) resource.errors.push(start);
  read(resource, root);
}

/** Most XML is of no interest, which its first tag tells without a parse. */
function xmlReaderOf({ file, baseName, text }: Resource): XmlReader | undefined {
  let root = '';
  for (const [, name] of text.matchAll(PROLOG_OR_ROOT)) if ((root = name ?? '')) break;
  const folder = ANDROID_FOLDER.exec(file)?.[1];
  if (folder === 'values' && root === 'resources') return readValues;
  if (text.includes('schemas.android.com/apk/')) {
    if (root === 'manifest') return readManifest;
    return folder ? (resource, element) => readScreen(resource, element, folder) : undefined;
  }
  return XML_READERS.get(root) ?? (XML_SETTINGS.test(baseName) ? readXmlSettings : undefined);
}

/** The settings of a logger or a persistence layer are one place. */
function readXmlSettings(resource: Resource, root: Element): void {
  const place = resource.addPlace({ ...spanOf(root), docStart: root.start, kind: 'settings', name: resource.baseName });
  resource.addPlaceholders(root, place);
}
