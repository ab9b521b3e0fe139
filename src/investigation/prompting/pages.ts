/** Deals items out like cards, so that every page has some of the best. */
export function dealPages<T>(items: readonly T[], count: number): T[][] {
  return Array.from({ length: count }, (_, page) => items.filter((_item, place) => place % count === page));
}

/** The fewest pages that all fit. Where no number does, the most that are allowed. */
export function fewestPages<T>(items: readonly T[], fits: (page: T[]) => boolean, most = items.length): T[][] {
  for (let count = 1; ; count++) {
    const pages = dealPages(items, count);
    if (count >= Math.min(most, items.length) || pages.every(fits)) return pages;
  }
}
