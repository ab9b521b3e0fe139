import type { ComponentChildren, JSX } from 'preact';
import { partWords } from '../../export/phrases';
import type { MethodAtLine } from '../../protocol/evidence';
import type { Investigation } from '../../protocol/investigation';
import { send } from '../host';
import { Link } from '../parts/controls';
import { MethodLink, Wrapping } from '../parts/names';
import { Disclosure, Section } from '../parts/section';

interface EvidenceSectionProps {
  investigation: Investigation;
}

export function EvidenceSection({ investigation: { evidence, report, rewrite } }: EvidenceSectionProps): JSX.Element {
  const { exceptions, frames, mentions, messages, parts = [] } = evidence;
  const isBare = exceptions.length + frames.length + mentions.length + messages.length + parts.length === 0;
  return (
    <Section title="From the report">
      <div class="details flush">
        {isBare && (
          <p>The report shows no frame, method or message of this workspace, so only its words were matched.</p>
        )}
        {rewrite && (
          <div>
            <h3>As the model read it</h3>
            <p>{rewrite.symptom}</p>
            {rewrite.expected && <p class="dim">Expected: {rewrite.expected}</p>}
          </div>
        )}
        <Group title="Exceptions, root cause first" items={exceptions}>
          {({ type, message }) => (
            <>
              <span title={type}>
                <Wrapping text={type.slice(type.lastIndexOf('.') + 1)} />
              </span>
              {message && (
                <p class="dim clamp" title={message}>
                  {message}
                </p>
              )}
            </>
          )}
        </Group>
        <Group title="Frames in this workspace" items={withoutRepeats(frames)}>
          {(frame) => <MethodLink method={frame} line={frame.line} />}
        </Group>
        <Group title="Parts of the application" items={parts}>
          {(part) => (
            <>
              <MethodLink method={part} line={part.line} />
              <p class="dim">{partWords(part)}</p>
            </>
          )}
        </Group>
        <Group title="Methods it names" items={mentions}>
          {(mention) => <MethodLink method={mention} line={mention.line} />}
        </Group>
        <Group title="Messages it quotes" items={messages}>
          {(message) => (
            <>
              <MethodLink method={message} line={message.line} />
              <p class="dim">“{message.text}”</p>
            </>
          )}
        </Group>
        <Disclosure label="The report as pasted">{report}</Disclosure>
        <p>
          <Link onClick={() => send({ type: 'edit-report' })}>Edit the report and run it again</Link>
        </p>
      </div>
    </Section>
  );
}

/** A stack overflow or a thread dump repeats the same few frames hundreds of times. */
function withoutRepeats(frames: MethodAtLine[]): MethodAtLine[] {
  return [...new Map(frames.map((frame) => [`${frame.line} ${frame.id}`, frame])).values()];
}

function Group<Item>({
  title,
  items,
  children,
}: {
  title: string;
  items: Item[];
  children(item: Item): ComponentChildren;
}): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul class="spaced">
        {items.map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
    </div>
  );
}
