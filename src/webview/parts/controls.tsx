import type { ComponentChildren, JSX } from 'preact';

export function Icon({ name, class: tone = '' }: { name: string; class?: string }): JSX.Element {
  const spin = name === 'loading' ? 'codicon-modifier-spin' : '';
  return <span class={`codicon codicon-${name} ${spin} ${tone}`} aria-hidden="true" />;
}

export function Twistie({ isOpen }: { isOpen: boolean }): JSX.Element {
  return <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />;
}

interface ButtonProps {
  onClick(): void;
  title?: string;
  children: ComponentChildren;
}

/** The second click of a double click would act twice, or on whatever the first one moved under the pointer. */
function once(onClick: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) onClick();
  };
}

export function Link({ onClick, title, children }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="link" title={title} onClick={once(onClick)}>
      {children}
    </button>
  );
}

export function Button({ onClick, title, children, secondary }: ButtonProps & { secondary?: boolean }): JSX.Element {
  return (
    <button type="button" class={secondary ? 'button secondary' : 'button'} title={title} onClick={once(onClick)}>
      {children}
    </button>
  );
}

export function ToolButton({ icon, onClick, title, children }: ButtonProps & { icon: string }): JSX.Element {
  return (
    <button type="button" class="tool" title={title} onClick={once(onClick)}>
      <Icon name={icon} />
      {children}
    </button>
  );
}

export function IconButton({ icon, label, onClick }: { icon: string; label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="tool icon-only" title={label} aria-label={label} onClick={once(onClick)}>
      <Icon name={icon} />
    </button>
  );
}

/** Without a total it shows only that something is going on. */
export function ProgressBar({ label, done, total }: { label: string; done?: number; total?: number }): JSX.Element {
  return total ? <progress aria-label={label} value={done ?? 0} max={total} /> : <progress aria-label={label} />;
}
