import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Endpoint {
  /** With 42 for each variable. */
  request: string;
  file: string;
  /** Of its annotation. */
  line: number;
}

const COMMENT = /("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[^]*?\*\//g;
const MAPPING = /@(Request|Get|Post|Put|Patch|Delete)Mapping\b(?:\s*\(((?:"[^"]*"|[^")])*)\))?/g;

/** Reads Spring's mappings from the text of Java controllers, so that the truth owes nothing to Culprit's own routes. */
export function declaredEndpoints(folder: string): Endpoint[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /src\/main\/.*\.java$/.test(file))
    .flatMap((file) => endpointsIn(file, readFileSync(join(folder, file), 'utf8')));
}

function endpointsIn(file: string, source: string): Endpoint[] {
  const text = source.replace(COMMENT, (whole, literal?: string) => literal ?? whole.replace(/[^\n]/g, ' '));
  if (!/@(Rest)?Controller\b/.test(text)) return [];
  const classStart = text.search(/^(\w+ )*class /m);
  const mappings = [...text.matchAll(MAPPING)];
  const prefixes = pathsIn(mappings.find(({ index }) => index < classStart)?.[2]);
  return mappings
    .filter(({ index }) => index > classStart)
    .flatMap(({ 1: kind, 2: given = '', index }) => {
      const named = Array.from(given.matchAll(/\b(GET|POST|PUT|PATCH|DELETE)\b/g), ([verb]) => verb);
      const verbs = kind !== 'Request' ? [kind!.toUpperCase()] : named.length > 0 ? named : ['GET'];
      const query = textsOf(given, 'params')
        .filter((condition) => !condition.includes('!'))
        .map((name) => (name.includes('=') ? name : `${name}=1`))
        .join('&');
      const paths = prefixes.flatMap((prefix) => pathsIn(given).map((path) => filled(`/${prefix}/${path}`)));
      const line = text.slice(0, index).split('\n').length;
      return verbs.flatMap((verb) =>
        paths.map((path) => ({ request: `${verb} ${path}${query && `?${query}`}`, file, line })),
      );
    });
}

function pathsIn(given = ''): string[] {
  const paths = textsOf(/^\s*["{]/.test(given) ? `value = ${given}` : given, '(?:value|path)');
  return paths.length > 0 ? paths : [''];
}

function textsOf(given: string, element: string): string[] {
  const value = new RegExp(String.raw`\b${element}\s*=\s*(\{(?:"[^"]*"|[^"}])*\}|"[^"]*")`).exec(
    given.replace(/"\s*\+\s*"/g, ''),
  );
  return Array.from(value?.[1]?.matchAll(/"([^"]*)"/g) ?? [], ([, text]) => text!);
}

function filled(pattern: string): string {
  return pattern
    .replace(/\{(?:[^{}]|\{[^{}]*\})*\}|\*+/g, '42')
    .replace(/\/+/g, '/')
    .replace(/(?<=.)\/$/, '');
}
