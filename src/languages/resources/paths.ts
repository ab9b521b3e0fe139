import { TEMPLATE_ENDINGS } from './endings';

const TEST_DATA =
  /(^|\/)(tests?|javatests|systest|test-?(data|resources)|fixtures|src\/(it|itests?|test[^/]*|[^/]*[a-z]Test[^/]*|[^/]+[-_]tests?))\//;
const DOCUMENTATION = /(^|\/)(docs?|documents?|documentation|site|website|apidocs|javadoc|asciidoc|doc-files)\//;
/** The skeletons of other projects. */
const SCAFFOLD = /(^|\/)archetype-resources\//;

const APPLICATION_SETTINGS = /(^|\/)((application|bootstrap)(-(?!messages|i18n)[^/]+)?|microprofile-config)\.\w+$/;
const OTHER_SETTINGS =
  /(^|\/)(resources|WEB-INF)\/(.*\/)?(app|config|settings|jdbc|db|database|datasource|redis|mail|hibernate)([-.](?!messages)[\w.-]+)?\.\w+$/;
const BESIDE_CODE = /(^|\/)(src|res|resources|WEB-INF|conf|config|mappers?|db|liquibase)\/|(^|\/)AndroidManifest\.xml$/;
const TRANSLATED_JSON = /(^|\/)(i18n|l10n|locales?|langs?|translations)\/([^/]+\/)?[^/]+\.json$/;
const VIEWS = /(^|\/)((resources|src)\/(.*\/)?(templates|views)|WEB-INF)\/|^templates\//;
const PAGES = /(^|\/)(resources|webapp|WebContent|WebRoot|web|jte)\//;

/** Below `src/main/`, a folder's name is the product's own business. */
function liesIn(folders: RegExp, file: string): boolean {
  return folders.test(file.split('src/main/', 1)[0]!);
}

function isShipped(file: string): boolean {
  return !liesIn(TEST_DATA, file) && !SCAFFOLD.test(file);
}

function isProduct(file: string): boolean {
  return isShipped(file) && !liesIn(DOCUMENTATION, file);
}

export function isSettings(file: string): boolean {
  return (APPLICATION_SETTINGS.test(file) || OTHER_SETTINGS.test(file)) && isProduct(file);
}

export function isYamlOfInterest(file: string): boolean {
  if (!/\.ya?ml$/.test(file)) return false;
  return (
    isSettings(file) ||
    (/change-?(log|set)|liquibase|migration/i.test(file) && BESIDE_CODE.test(file) && isProduct(file))
  );
}

export function isXmlOfInterest(file: string): boolean {
  return file.endsWith('.xml') && BESIDE_CODE.test(file) && isProduct(file);
}

export function isJsonOfMessages(file: string): boolean {
  return TRANSLATED_JSON.test(file) && isProduct(file);
}

/** Many projects keep their only schema among the documents. */
export function isSqlScript(file: string): boolean {
  return file.endsWith('.sql') && isShipped(file);
}

/** HTML outside a folder of views is served as it is, or is documentation. */
export function isTemplate(file: string): boolean {
  if (!TEMPLATE_ENDINGS.some((ending) => file.endsWith(ending)) || !isProduct(file)) return false;
  if (/(^|\/)(static|public)\//.test(file.replace(/(templates|WEB-INF)\/.*/, ''))) return false;
  return VIEWS.test(file) || (!file.endsWith('.html') && PAGES.test(file));
}
