import { nearest, once, Table } from './program/collections';
import type { Place } from './program/members';
import type { Entry, Program } from './program/program';

const ANDROID_NAME = /^(?:R\.|@?(?:[\w.]+:)?)(layout|menu|xml|navigation|style)[./](\w+)$/;

const byLastSegment = once((program: Program) =>
  Table.of(program.entries('template'), ({ key }) => [lastSegment(key)]),
);

/** The templates, fragments or layouts that a name can mean. Those near the file `from` are preferred. */
export function templatesNamed(program: Program, name: string, from = ''): Place[] {
  const [written = '', fragment = ''] = name
    .replaceAll('\\', '/')
    .split('::')
    .map((part) => part.trim());
  const path = written.replace(/^(\.{0,2}\/)+/, '');
  const android = ANDROID_NAME.exec(path);
  // jte writes dots for slashes.
  const spellings = [
    ...(android ? [`R.${android[1]}.${android[2]}`] : []),
    path,
    withoutEnding(path),
    path.replaceAll('.', '/'),
  ];
  const found = spellings.map((spelling) => entriesAt(program, spelling, from)).find(({ length }) => length > 0) ?? [];
  const parts = found.filter(({ text }) => text === fragment.replace(/\s*\(.*/s, ''));
  return (parts.length > 0 ? parts : found.filter(({ text }) => text === '')).map(({ place }) => place);
}

function entriesAt(program: Program, path: string, from: string): readonly Entry[] {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const android = /(?:^|\/)(layout|menu|xml|navigation)(?:-[^/]+)?\/(\w+)$/.exec(path);
  const namesakes = [
    ...byLastSegment(program).get(lastSegment(path)),
    ...(android ? byLastSegment(program).get(`R.${android[1]}.${android[2]}`) : []),
  ];
  const tests: ((entry: Entry) => boolean)[] = [
    ({ key }) => key === path,
    ({ place }) => withoutEnding(place.file) === folder + path,
    ({ place }) => `/${withoutEnding(place.file)}`.endsWith(`/${path}`),
    // A path on another machine.
    ({ key }) => /(templates|WEB-INF|views)\//.test(path) && path.endsWith(`/${key}`),
  ];
  const fitting = tests.map((test) => namesakes.filter(test)).find(({ length }) => length > 0) ?? [];
  return from ? nearest(fitting, from, ({ place }) => place.file) : fitting;
}

function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function withoutEnding(path: string): string {
  return path.replace(/\.\w+$/, '');
}
