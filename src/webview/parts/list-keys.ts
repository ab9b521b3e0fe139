import type { JSX } from 'preact';

/** Up, Down, Home and End move between the rows of a list, as they do in VS Code's own lists. */
export function moveBetweenRows(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('.row-main')];
  const at = rows.findIndex((row) => row.closest('li')?.contains(event.target as Node));
  const targets: Record<string, number> = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 };
  const target = targets[event.key];
  if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  rows[target]?.focus();
}
