import { Fragment, type JSX } from 'preact';
import type { Method } from '../../protocol/method';
import { send } from '../host';
import { Link } from './controls';

/** A long name wraps after its dots and slashes and between its words, not in the middle of one. */
export function Wrapping({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(?<=[./$_(])|(?<=[a-z0-9])(?=[A-Z])/);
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
  return (
    <Link title={`${method.file}:${line}`} onClick={onClick ?? (() => send({ type: 'open-line', method, line }))}>
      <Wrapping text={method.name} />
      <span class="dim">:{line}</span>
    </Link>
  );
}

export function SuspectLines({ method, lines }: { method: Method; lines: number[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <p class="dim">
      {lines.length === 1 ? 'Suspect line' : 'Suspect lines'}
      {lines.map((line, index) => (
        <Fragment key={line}>
          {index === 0 ? ' ' : ', '}
          <Link title={`Open line ${line} of ${method.name}`} onClick={() => send({ type: 'open-line', method, line })}>
            {line}
          </Link>
        </Fragment>
      ))}
    </p>
  );
}
