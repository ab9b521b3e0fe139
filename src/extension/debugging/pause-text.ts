import { type Variable, variablesNote } from '../../protocol/attachments';
import type { ClassName } from '../../protocol/method';
import type { Container, ExceptionInfo, Frame } from './overheard';

const MOST_FRAMES_WITH_VARIABLES = 5;
const MOST_VARIABLES = 30;
const MOST_FIELDS = 12;
const LONGEST_VALUE = 120;
const LONGEST_EXCEPTION = 2000;
const SECRET_NAME = /passw|passphrase|secret|credential|(?:access|auth|api|bearer|refresh|private)_?(?:token|key)/i;
/** Java's adapter lists what the last step returned as `->find()`. */
const RETURN_MARK = /^(?:->|⎯►)/;

/** `owner` is known for a frame in the workspace. */
export type PlacedFrame = Frame & { owner?: ClassName };

/** A report that people can read and edit: the variables, where a secret must be seen, then the stack as a trace. */
export function pauseText(stack: PlacedFrame[], exception?: ExceptionInfo): string {
  const frames = stack.filter(({ presentationHint }) => presentationHint !== 'label');
  const causes = /^Caused by: [^]*/m.exec(exception?.details?.stackTrace ?? '')?.[0].slice(0, 4 * LONGEST_EXCEPTION);
  const trace = [exception && headingOf(exception), ...frames.map(frameLine), causes];
  const blocks = frames.flatMap((frame) => {
    const variables = variablesOf(frame);
    return variables.length > 0 ? variablesNote({ name: nameOf(frame), line: frame.line, variables }) : [];
  });
  return [...blocks.slice(0, MOST_FRAMES_WITH_VARIABLES), trace.filter(Boolean).join('\n')].join('\n\n');
}

/** Java's adapter gives the exception's `toString()` in quotation marks. */
function headingOf({ exceptionId, description = '', details }: ExceptionInfo): string {
  const type = details?.fullTypeName ?? exceptionId;
  const said = (details?.message ?? description).replace(/^"([^]*)"$/, '$1').slice(0, LONGEST_EXCEPTION);
  return said.startsWith(type) ? said : [type, said].filter(Boolean).join(': ');
}

/** `Cart.total`. Java's adapter names a frame `Cart.total(List,int)`; others give the method alone. */
function nameOf({ name, owner }: PlacedFrame): string {
  const bare = name.replace(/\(.*/s, '');
  return bare.includes('.') || !owner?.typeName ? bare : `${owner.typeName}.${bare}`;
}

function frameLine(frame: PlacedFrame): string {
  const { name, source, line, owner } = frame;
  // A library's source is `jdt://contents/java.base/java.util/Optional.class`.
  const packageName = owner?.packageName ?? /^jdt:\/\/contents\/[^/]*\/([\w.]+)\//.exec(source?.path ?? '')?.[1];
  const target = packageName && !name.startsWith(`${packageName}.`) ? `${packageName}.${nameOf(frame)}` : nameOf(frame);
  const file = source?.name ?? source?.path?.replace(/.*[/\\]/, '');
  const unknown = name.includes('[native method]') ? 'Native Method' : 'Unknown Source';
  return `\tat ${target}(${file && line > 0 ? `${file}:${line}` : unknown})`;
}

/** With the fields of those that were opened, by Culprit or by the user. */
function variablesOf({ scopes = [] }: Frame): Variable[] {
  const shown = (containers: Container[] = []): Container[] =>
    containers.filter(({ name, value }) => /^\S+(?: \(\S+\))?$/.test(name) && value !== undefined);
  const locals = shown(scopes.flatMap(({ children = [], expensive }) => (expensive ? [] : children)));
  const fields = locals.flatMap(({ name, children }) =>
    shown(children)
      .slice(0, MOST_FIELDS)
      .map((field) => ({ ...field, name: `${name}.${field.name}` })),
  );
  return [...locals, ...fields].slice(0, MOST_VARIABLES).map(({ name, value = '' }) => ({
    name: name.replace(RETURN_MARK, ''),
    value: SECRET_NAME.test(name) && !['null', '""'].includes(value) ? '(hidden)' : oneLine(value),
  }));
}

function oneLine(value: string): string {
  const characters = [...value.slice(0, 4 * LONGEST_VALUE).replace(/\r\n|[\r\n\u2028\u2029]/g, '\\n')];
  const kept = characters.length > LONGEST_VALUE ? [...characters.slice(0, LONGEST_VALUE), '…'] : characters;
  return kept.join('').replace(/\p{Cc}/gu, '\ufffd');
}
