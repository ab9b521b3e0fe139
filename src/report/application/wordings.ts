import { RESOURCE_ENDINGS } from '../../languages/endings';
import type { PartKind } from '../report';

/** Each pattern has the group `name`, and may have `table` and `line`. */
type Wordings = Partial<Record<PartKind, string[]>>;

const r = String.raw;
const JAVA_NAME = r`(?<name>[\w.$-]{1,300})`;
const OPEN = r`["'\x60[(]{1,2}`;
const CLOSE = r`["'\x60\])]{0,2}`;
/** `"SHOP"."ORDERS"."TOTAL"`, or any end of it. */
const SQL_NAME = r`[\w$]{1,100}(?:["\x60\]]?\.["\x60[]?[\w$]{1,100}){0,3}`;
const NAME = `(?<name>${SQL_NAME})`;
const TABLE = `(?<table>${SQL_NAME})`;
const KEY = r`(?<name>[\w.[\]-]{2,200})`;
const LINE = r`(?<line>\d{1,6})`;
const FILE = r`(?<![\w./\\-])(?<name>[\w./\\-]{1,400}\.(?:${RESOURCE_ENDINGS.map((ending) => ending.slice(1)).join('|')}))\b`;

const SPRING: Wordings = {
  bean: [
    r`(?:creating bean with name|Invalid bean definition with name|The bean|[Bb]ean named) '(?:scopedTarget\.)?${JAVA_NAME}'`,
    r`(?:of constructor|Field \w{1,100}) in ${JAVA_NAME} required`,
    r`Parameter \d{1,3} of method ${JAVA_NAME} in \S{1,300} required`,
    r`Failed to instantiate \[${JAVA_NAME}\]`,
    // The members of a cycle.
    r`^[|│ ]{0,8}${JAVA_NAME} (?:defined in (?:file|class path resource|URL) \[|\(field )`,
    r`^[|│] {1,3}${JAVA_NAME}$`,
  ],
  'wanted bean': [
    r`(?:qualifying bean|required a bean) of type '${JAVA_NAME}`,
    r`- ${JAVA_NAME}: defined (?:in|by method) `,
  ],
  setting: [
    r`Could not resolve placeholder '${KEY}'`,
    r`Failed to bind properties under '${KEY}'`,
    r`^\s{0,8}Property: ${KEY}`,
    r`(?:Invalid value '[^'\n]{0,200}' for configuration property|[Rr]equired key|Configuration property name) '${KEY}'`,
  ],
};

const WEB: Wordings = {
  refusal: [
    r`(?<![\w.:#/$=-]|[Ll]ines? |[Ii]ssue )(?<name>40[13])(?![\w/%-]|[.,:]\d| ?(?:ms|bytes|[kKM]B)\b)`,
    r`(?:[Ss]tatus|[Cc]ode)"?[:=](?<name>40[13])\b`,
    r`(?<name>\bCORS\b|Access-Control-Allow-Origin|跨域)`,
  ],
  'refused verb': [r`[Mm]ethod '(?<name>[A-Z]{3,7})' (?:is )?not supported`],
  'message key': [
    r`No message found under code '${KEY}'`,
    r`Can't find resource for bundle \S{1,200}, key ${KEY}`,
    r`\?\?(?<name>[\w.-]{2,200}?)(?:_[a-z]{2}(?:_[A-Z]{2})?)?\?\?`,
    r`\]; codes \[(?<name>[A-Z]\w{1,60}\.[\w.]{1,200})`,
    r`(?<![\w.])(?<name>(?:R\.string\.|@string/)\w{1,100})`,
  ],
};

const MYBATIS: Wordings = {
  statement: [
    r`The error may involve ${JAVA_NAME}`,
    r`(?:Invalid bound statement \(not found\):|does not contain value for|already contains (?:value for|key)) ${JAVA_NAME}`,
    r`Mapper method '${JAVA_NAME}`,
  ],
};

/** MySQL, PostgreSQL, H2, HSQLDB, Oracle, SQL Server, SQLite and Hibernate's check of the schema. */
const DATABASES: Wordings = {
  column: [
    r`\b(?:[Cc]olumn(?: name| reference)?|Field(?= '\w{1,100}' doesn't)) ${OPEN}${NAME}${CLOSE}(?:,? (?:(?:of|in) )?(?:relation|table) ${OPEN}${TABLE})?`,
    r`\bcolumn ${NAME} does not exist`,
    r`(?:no such column|constraint failed): ${NAME}`,
    r`table ${TABLE} has no column named ${NAME}`,
    r`ORA-00904: "${NAME}`,
    r`ORA-0140[07]: cannot (?:insert NULL into|update) \("${NAME}`,
    r`violation: "[^"\n]{1,200} ON ${TABLE}\(${NAME}`,
    r`table: ${TABLE} column: ${NAME}`,
  ],
  'SQL excerpt': [r`syntax to use near '(?<name>[^\n]{3,200}?)' at line`],
  table: [
    r`\b(?:[Tt]able(?: or view)?|relation|Invalid object name) ${OPEN}${NAME}`,
    r`(?:no such table|object not found|\btable): ${NAME}`,
  ],
  constraint: [
    r`\b(?:constraint|CONSTRAINT|for key|unique index) ${OPEN}${NAME}`,
    r`violation: "(?<name>[\w$.]{1,200}?)(?:_INDEX_\w{1,4})?[: ]`,
  ],
};

/** Thymeleaf, FreeMarker, Jasper, Velocity, Pebble, Android's inflater, Flyway, and Spring's readers of files. */
const FILES: Wordings = {
  'broken YAML': [r`\bin '(?<name>reader|string)', line \d{1,6}, column`],
  template: [
    r`\btemplate:? ["[](?:class path resource \[)?(?<name>[\w./-]{1,300})\]?["\]](?: (?:-|at) line ${LINE})?`,
    r`Binary XML file line #${LINE} in (?<name>[\w.]{1,200}:\w{1,20}/\w{1,100})`,
    r`(?<![\w.])(?<name>(?:R\.layout\.|@layout/)\w{1,100})`,
  ],
  file: [
    r`${FILE}(?:[\]"'\x60]{0,2}(?::|#L| - (?=\d{1,6}:)|[ ,([]{1,3}(?:(?:at|on) )?[Ll]ine:? \[?)${LINE})?`,
    r`\b[Ll]ine:? \[?${LINE}\]? (?:of|in) (?:the jsp file: |XML document from [a-zA-Z ]{1,30})?[[\x60]?${FILE}`,
    r`${FILE}(?:(?!\.xml)[^]){0,600}?; lineNumber: ${LINE};`,
    r`^Location {1,9}: ${FILE}.{0,500}\nLine {1,12}: ${LINE}`,
  ],
};

/** Names that no message announces, and that count only if the workspace has them. */
const BARE: Wordings = {
  key: [
    r`(?<![\w./@$-])(?:-D|--)?(?<name>[a-z][a-zA-Z\d-]{0,60}(?:\.[a-z][\w-]{0,60}(?:\[\d{1,3}\])?){1,10})(?![\w(/-]|\.\w)`,
    r`(?<![\w.])(?<name>[A-Z][A-Z\d]{0,40}(?:_[A-Z\d]{1,40}){1,10})\b`,
  ],
  'SQL word': [r`(?<![\w./-])(?<name>[a-z][a-z\d]{0,40}(?:_[a-z\d]{1,40}){1,8})(?![\w(/])`],
};

/** How frameworks and databases name an application's parts in their messages. */
export const WORDINGS = [SPRING, WEB, MYBATIS, DATABASES, FILES, BARE].flatMap((wordings) =>
  Object.entries(wordings).flatMap(([kind, patterns]) =>
    patterns.map((pattern) => ({ kind: kind as PartKind, pattern: new RegExp(pattern, 'gm') })),
  ),
);
