import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Twistie } from './controls';

interface SectionProps {
  title: string;
  count?: number;
  startsOpen?: boolean;
  /** The section opens whenever this changes to a value. */
  opensOn?: unknown;
  /** Shown at the end of the heading while the section is open. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, count, startsOpen = false, opensOn, tools, children }: SectionProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  useEffect(() => {
    if (opensOn) setOpen(true);
  }, [opensOn]);
  return (
    <section aria-label={title}>
      <div class="section-head">
        <h2>
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <Twistie isOpen={isOpen} />
            <span class="ellipsis">{title}</span>
            {count ? <span class="badge">{count}</span> : null}
          </button>
        </h2>
        {isOpen && tools}
      </div>
      {isOpen && <div class="section-body">{children}</div>}
    </section>
  );
}

/** Something long that opens on demand. Bare text, such as a log, is shown as it was written. */
export function Disclosure({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <button type="button" class="disclosure" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Twistie isOpen={isOpen} />
        <span>{label}</span>
      </button>
      {isOpen && (typeof children === 'string' ? <pre tabIndex={0}>{children}</pre> : children)}
    </div>
  );
}
