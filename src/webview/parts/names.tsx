import { createContext, Fragment, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Method } from '../../protocol/method';
import { lineNow, type MovedLines } from '../../protocol/places';
import { send } from '../host';
import { Link } from './controls';

export const MovedLinesContext = createContext<MovedLines>({});

/** Gives a method's line as it is to be shown. Intents name the line that the investigation has. */
export function useLineNow(): (method: Method, line: number) => string {
  const moved = useContext(MovedLinesContext);
  return (method, line) => String(lineNow(moved, method, line) ?? 'gone');
}

/** A long name wraps after its dots and slashes and between its words, not in the middle of one or of `v2.3`. */
export function Wrapping({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(?<=[/$_(])|(?<=\.)(?!\d)|(?<=[a-z0-9])(?=[A-Z])/);
  return (
    <>
      {parts.map((part, index) => (
        <Fragment key={index}>
          {index > 0 && <wbr />}
          {part}
        </Fragment>
      ))}
    </>
  );
}

export function MethodLink({ method, line, onClick }: { method: Method; line: number; onClick?(): void }): JSX.Element {
  const shown = useLineNow()(method, line);
  return (
    <Link title={`${method.file}:${shown}`} onClick={onClick ?? (() => send({ type: 'open-line', method, line }))}>
      <Wrapping text={method.name} />
      <span class="dim">:{shown}</span>
    </Link>
  );
}

export function SuspectLines({ method, lines }: { method: Method; lines: number[] }): JSX.Element | null {
  const now = useLineNow();
  if (lines.length === 0) return null;
  return (
    <p class="dim">
      {lines.length === 1 ? 'Suspect line' : 'Suspect lines'}
      {lines.map((line, index) => (
        <Fragment key={line}>
          {index === 0 ? ' ' : ', '}
          <Link title={`Open this line of ${method.name}`} onClick={() => send({ type: 'open-line', method, line })}>
            {now(method, line)}
          </Link>
        </Fragment>
      ))}
    </p>
  );
}
