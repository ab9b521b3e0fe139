import { findExceptionHeading } from '../traces/headings';
import type { Line } from './line';

interface Field {
  label: string;
  value: string;
}

/** `App Version: 2.1`, `* __OS:__ Android 14`, `PHONE_MODEL=Pixel`, `Device Info = …`. */
const FIELD =
  /^\s{0,20}(?:[-*+] )?[*_]{0,2}(?<label>[A-Z](?:[\w ()/-]{0,38}?[A-Za-z\d)])?)[*_]{0,2} {0,20}(?::[*_]{0,2}(?: |$)|=)(?<value>.*)$/;
const ENVIRONMENT =
  /\b(?:version|os|operating system|platform|android|ios|sdk|api|jdk|jvm|java|kernel|arch|abi|cpus?|memory|mem|device|phone|brand|model|manufacturer|product|hardware|display|build|flavou?r|commit|package|locale|language|country|time ?(?:stamp|zone)?|date|uuid|(?:installation|report) id|web ?view|browser|user agent)\b/;
/** What the reporter or the failure itself put into the header. */
const TELLING = /comment|descri|message|reason|error|exception|cause|trace|logcat|steps|expected|actual|summary|title/;
const MIN_ENVIRONMENT_FIELDS = 3;

/**
 * Blanks the header in which a crash reporter, or an About box, lists the version and the device. Its labels are the
 * same in every report, and would point to the method that writes them.
 */
export function withoutEnvironmentFields(lines: Line[]): Line[] {
  const fields = lines.map(fieldOf);
  const cleaned = [...lines];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (!fields[start]) continue;
    while (fields[end] || lines[end]?.text.trim() === '') end++;
    const labels = new Set(fields.slice(start, end).flatMap((field) => (field ? wordsOf(field.label) : [])));
    if ([...labels].filter((label) => ENVIRONMENT.test(label)).length < MIN_ENVIRONMENT_FIELDS) continue;
    for (let index = start; index < end; index++) {
      const [field, line] = [fields[index], lines[index] as Line];
      if (field) cleaned[index] = { ...line, text: whatItTells(field) };
    }
  }
  return cleaned;
}

function fieldOf({ text }: Line): Field | undefined {
  const field = FIELD.exec(text)?.groups as Field | undefined;
  return field && !findExceptionHeading(text)?.startsLine ? field : undefined;
}

function whatItTells({ label, value }: Field): string {
  const words = wordsOf(label);
  if (TELLING.test(words)) return value;
  if (ENVIRONMENT.test(words)) return '';
  // A name from the code, a request or a sentence may be the reporter's own addition.
  if (/^\w+[a-z][A-Z]\w+$/.test(label)) return `${label} = ${value.trim()}`;
  return /(?:^|\s)\/\w|(?:\p{L}{1,30},? ){4}|[\u3040-\ud7ff]{4}/u.test(value) ? value : '';
}

function wordsOf(label: string): string {
  return label.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
}
