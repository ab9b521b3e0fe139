import { mentionsFrame } from '../traces/frames';

type JsonObject = Record<string, unknown>;

const MAX_DEPTH = 24;
const KEYS = {
  className: ['class', 'className', 'declaringClass', 'declaring_class', 'class_name', 'classname', 'module'],
  methodName: ['method', 'methodName', 'method_name', 'function'],
  fileName: ['file', 'fileName', 'file_name', 'filename'],
  line: ['line', 'lineNumber', 'line_number', 'lineno'],
  exceptionType: ['exceptionType', 'exception_class', 'errorClass', 'errorType', 'className', 'class', 'type', 'name'],
  message: ['message', 'msg', 'log', 'short_message', 'MESSAGE', 'textPayload', 'errorMessage', '@m', 'value'],
  level: ['level', 'severity', 'log.level', 'levelname', 'lvl', '@l'],
  time: ['time', 'timestamp', '@timestamp', 'ts', 'instant', 'timeMillis', '__REALTIME_TIMESTAMP', '@t'],
  logger: ['logger', 'logger_name', 'loggerName', 'log.logger'],
  verb: ['method', 'httpMethod', 'http_method', 'request_method'],
  path: ['path', 'instance', 'uri', 'requestUri', 'request_uri', 'url'],
};
const WRITTEN_KEYS = ['title', 'summary', 'description', 'body'];

/** Prints JSON log records and crash reports as a console would. Other JSON is someone's sample data, and stays. */
export function printJsonRecords(text: string): string {
  const lines = text.split('\n');
  const printed: string[] = [];
  let searchedUpTo = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (index >= searchedUpTo && /^\s{0,8}(?:\[|\[?\{)\s{0,8}$/.test(line)) {
      searchedUpTo = endOfIndentedValue(lines, index);
      const record = printRecord(lines.slice(index, searchedUpTo).join('\n'));
      if (record !== undefined) {
        printed.push(record);
        index = searchedUpTo - 1;
        continue;
      }
    }
    printed.push(printRecordInLine(line));
  }
  return printed.join('\n');
}

function endOfIndentedValue(lines: string[], start: number): number {
  const indent = lines[start]?.search(/\S/);
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (line.search(/\S/) === indent && /^[}\]]{1,2}$/.test(line.trim())) return index + 1;
  }
  return lines.length;
}

function printRecordInLine(line: string): string {
  const start = line.search(/\[?\{ ?"/);
  if (start < 0) return line;
  const end = line.lastIndexOf(line[start] === '[' ? ']' : '}') + 1;
  const record = printRecord(line.slice(start, end));
  if (record === undefined) return line;
  return [line.slice(0, start), record, line.slice(end)].filter((part) => /\w/.test(part)).join('\n');
}

function printRecord(json: string): string | undefined {
  if (!/"(?:mess|MESS|msg|log|@m|body|desc|method|function)/.test(json) && !mentionsFrame(json)) return undefined;
  try {
    const lines = printValue(JSON.parse(json), '', 0);
    return lines.length > 0 ? lines.join('\n') : undefined;
  } catch {
    return undefined;
  }
}

/** `link` is what a console prints before an exception in this place, such as `Caused by: `. */
function printValue(value: unknown, link: string, depth: number): string[] {
  if (typeof value === 'string') return mentionsFrame(value) ? [value.trimEnd()] : [];
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  if (!Array.isArray(value)) return printObject(value as JsonObject, link, depth);
  if (value.every((item) => typeof item === 'string')) return value.some(mentionsFrame) ? value : [];
  const frames = value.flatMap((item) => printFrame(item) ?? []);
  // Sentry lists the outermost frame first.
  if (frames.length > 0) return 'function' in Object(value[0]) ? frames.reverse() : frames;
  return value.flatMap((item) => printValue(item, link, depth + 1));
}

function printObject(object: JsonObject, link: string, depth: number): string[] {
  const message = field(object, KEYS.message);
  const isIssue = typeof (object.title ?? object.summary) === 'string' && depth < 2 && hasWrittenBody(object);
  // A console prints an exception's own frames, then what it suppressed, then its cause.
  const placeOf = ([key]: [string, unknown]): number => ['', 'Suppressed: ', 'Caused by: '].indexOf(linkOf(key));
  const entries = Object.entries(object).sort((a, b) => placeOf(a) - placeOf(b));
  const nested = entries.flatMap(([key, value]) => {
    if (typeof value === 'string' && isIssue && WRITTEN_KEYS.includes(key)) return [value, ''];
    return value === message ? [] : printValue(value, linkOf(key), depth + 1);
  });
  const threadName = field(object, 'tid' in object ? ['name'] : ['threadName']);
  if (threadName && message === undefined && nested.length > 0) {
    return [`"${threadName}" tid=0 ${field(object, ['threadState', 'state']) ?? ''}`, ...nested];
  }
  // Jackson writes an exception without its class.
  const type = field(object, KEYS.exceptionType) ?? ('cause' in object ? 'java.lang.Throwable' : undefined);
  if (type && /(?:Exception|Error|Throwable)$/.test(type) && nested.length > 0) {
    return nested[0]?.includes(`${type}:`) ? nested : [`${link}${type}${message ? `: ${message}` : ''}`, ...nested];
  }
  if (message === undefined) return nested;
  const level = field(object, KEYS.level)?.toUpperCase();
  const isRecord = level !== undefined || KEYS.time.some((key) => key in object);
  if (!isRecord && nested.length === 0 && !mentionsFrame(message)) return [];
  const logger = field(object, KEYS.logger);
  const prefix = level && /^[A-Z]+$/.test(level) ? `[${level}] ${logger ? `[${logger}] ` : ''}- ` : '';
  return [...printRequest(object), prefix + message.trimEnd(), ...nested];
}

/** Spring's error response and many log records say which request failed. */
function printRequest(object: JsonObject): string[] {
  const path = field(object, KEYS.path);
  return path && 'status' in object ? [`${field(object, KEYS.verb) ?? ''} ${path}`.trim()] : [];
}

function hasWrittenBody(object: JsonObject): boolean {
  const body = object.body ?? object.description;
  return typeof body === 'string' && (body.includes('\n') || 'number' in object);
}

function linkOf(key: string): string {
  if (/^cause/i.test(key)) return 'Caused by: ';
  return /^suppressed/i.test(key) ? 'Suppressed: ' : '';
}

function printFrame(value: unknown): string | undefined {
  const object = Object(value) as JsonObject;
  const [className, methodName] = [field(object, KEYS.className), field(object, KEYS.methodName)];
  const [fileName, line] = [field(object, KEYS.fileName), field(object, KEYS.line)];
  if (!methodName || !(className ?? fileName)) return undefined;
  return `\tat ${className ? `${className}.` : ''}${methodName}(${fileName ?? (line ? '' : 'Unknown Source')}${line ? `:${line}` : ''})`;
}

function field(object: JsonObject, keys: string[]): string | undefined {
  const value = keys.map((key) => object[key]).find((found) => typeof found === 'string' || typeof found === 'number');
  return value === undefined ? undefined : String(value);
}
