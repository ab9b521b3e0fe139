import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { arrangeRows, type Row } from './row-order';

interface SteadyList<Item> {
  rows: Row<Item>[];
  listProps: Pick<JSX.HTMLAttributes<HTMLOListElement>, 'ref' | 'onPointerMove' | 'onPointerLeave'>;
}

/**
 * A ranking that can change under the user's hands. The row under the pointer keeps its place, to the pixel, until the
 * pointer leaves the list; the others move round it. The keyboard's row keeps the focus. Each `li` carries its key
 * as `data-key`. A `dismissed` row goes at once, since the user asked for that.
 */
export function useSteadyList<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  dismissed: string[],
): SteadyList<Item> {
  const list = useRef<HTMLOListElement>(null);
  const pointed = useRef<HTMLElement | null>(null);
  const shown = useRef<Row<Item>[]>([]);
  const [, setReleases] = useState(0);

  const pointedKey = pointed.current?.dataset.key;
  const pinned = pointedKey && !dismissed.includes(pointedKey) ? pointedKey : undefined;
  const ranking = items.map((item) => ({ key: keyOf(item), item }));
  shown.current = arrangeRows(shown.current, ranking, pinned);

  // Measured while rendering, when the page is still as the user sees it.
  const topBefore = pinned ? pointed.current?.getBoundingClientRect().top : undefined;
  const focused = list.current?.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  const focusedPlace = [...(list.current?.children ?? [])].findIndex((row) => focused && row.contains(focused));

  useLayoutEffect(() => {
    if (topBefore !== undefined && pointed.current?.isConnected) holdAt(pointed.current, topBefore);
    if (focused && list.current && document.hasFocus()) keepFocus(list.current, focused, focusedPlace);
  });
  useLayoutEffect(() => () => shiftPage(0), []);

  return {
    rows: shown.current,
    listProps: {
      ref: list,
      // Only a pointer that moves counts: one that was left on the button of the form has chosen no row.
      onPointerMove: (event) => {
        if (event.movementX || event.movementY || pointed.current)
          pointed.current = (event.target as Element).closest('[data-key]');
      },
      onPointerLeave: () => {
        pointed.current = null;
        shiftPage(0);
        setReleases((count) => count + 1);
      },
    },
  };
}

/** Scrolls the row back to where it was. What cannot be scrolled, at the ends of the page, is made up by a shift. */
function holdAt(row: HTMLElement, top: number): void {
  const drift = (): number => row.getBoundingClientRect().top - top;
  if (Math.abs(drift()) < 1) return;
  shiftPage(0);
  window.scrollBy(0, drift());
  shiftPage(-drift());
}

function shiftPage(pixels: number): void {
  document.body.style.top = `${pixels}px`;
}

/** Moving an element takes its focus away. If its row has gone, the row that took its place gets the focus. */
function keepFocus(list: HTMLElement, focused: HTMLElement, place: number): void {
  if (document.activeElement !== document.body) return;
  const successor = list.children[place] ?? list.lastElementChild;
  (focused.isConnected ? focused : successor?.querySelector<HTMLElement>('.row-main'))?.focus({ preventScroll: true });
}
