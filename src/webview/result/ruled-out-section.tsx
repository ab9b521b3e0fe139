import type { JSX } from 'preact';
import type { Investigation } from '../../protocol/investigation';
import { send } from '../host';
import { IconButton } from '../parts/controls';
import { MethodLink, Wrapping } from '../parts/names';
import { Section } from '../parts/section';

export function RuledOutSection({
  investigation: { ruledOut, candidates, discovered, solution },
}: {
  investigation: Investigation;
}): JSX.Element | null {
  if (ruledOut.length === 0) return null;
  return (
    <Section title="Ruled out by you" count={ruledOut.length} startsOpen>
      <ul class="inset">
        {ruledOut.map((methodId) => {
          const method = [...candidates, ...discovered].find(({ id }) => id === methodId);
          return (
            <li key={methodId} class="spread centred">
              <span>
                {method ? <MethodLink method={method} line={method.startLine} /> : <Wrapping text={methodId} />}
              </span>
              {!solution && (
                <IconButton
                  icon="discard"
                  label={`Restore ${method?.name ?? methodId}`}
                  onClick={() => send({ type: 'steer', steering: { kind: 'rule-in', methodId } })}
                />
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
