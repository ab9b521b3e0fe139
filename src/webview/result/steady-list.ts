import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { arrangeRows, type Row } from './row-order';

interface SteadyList<Item> {
  rows: Row<Item>[];
  listProps: Pick<JSX.HTMLAttributes<HTMLOListElement>, 'ref' | 'onPointerMove' | 'onPointerLeave'>;
}

/** A row and its distance from the top of the page, which the user's own scrolling does not change. */
interface Anchor {
  row: HTMLElement;
  pageTop: number;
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
  const pointed = useRef<Anchor | undefined>(undefined);
  const shown = useRef<Row<Item>[]>([]);
  const [, setReleases] = useState(0);

  if (dismissed.includes(pointed.current?.row.dataset.key ?? '')) pointed.current = undefined;
  const ranking = items.map((item) => ({ key: keyOf(item), item }));
  shown.current = arrangeRows(shown.current, ranking, pointed.current?.row.dataset.key);

  // Looked up while rendering, before any row has moved.
  const focused = list.current?.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  const focusedPlace = [...(list.current?.children ?? [])].findIndex((row) => focused && row.contains(focused));

  useLayoutEffect(() => {
    if (pointed.current?.row.isConnected) pointed.current = hold(pointed.current);
    if (focused && list.current && document.hasFocus()) keepFocus(list.current, focused, focusedPlace);
  });
  useLayoutEffect(() => () => shiftPage(0), []);

  return {
    rows: shown.current,
    listProps: {
      ref: list,
      onPointerMove: ({ target, movementX, movementY }) => {
        const row = (target as Element).closest<HTMLElement>('[data-key]');
        // A pointer that was only left where the form's button had been has chosen no row.
        if (row && (movementX || movementY || pointed.current)) pointed.current = anchorAt(row);
      },
      onPointerLeave: () => {
        pointed.current = undefined;
        shiftPage(0);
        setReleases((count) => count + 1);
      },
    },
  };
}

function anchorAt(row: HTMLElement): Anchor {
  return { row, pageTop: row.getBoundingClientRect().top + window.scrollY };
}

/** Scrolls the row back to where it was. What cannot be scrolled, at the ends of the page, is made up by a shift. */
function hold({ row, pageTop }: Anchor): Anchor {
  const top = pageTop - window.scrollY;
  const drift = (): number => row.getBoundingClientRect().top - top;
  if (Math.abs(drift()) >= 1) {
    shiftPage(0);
    window.scrollBy(0, drift());
    shiftPage(-drift());
  }
  return anchorAt(row);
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
