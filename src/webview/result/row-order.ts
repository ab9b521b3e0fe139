export interface Row<Item> {
  key: string;
  item: Item;
  /** It has left the ranking, and stays only because the pointer is on it. */
  isStale?: boolean;
}

/** The new ranking, except that the pinned row keeps the place that it has on the screen. */
export function arrangeRows<Item>(shown: Row<Item>[], ranking: Row<Item>[], pinned: string | undefined): Row<Item>[] {
  const place = shown.findIndex(({ key }) => key === pinned);
  const old = shown[place];
  if (!old) return ranking;
  const row = ranking.find(({ key }) => key === pinned) ?? { ...old, isStale: true };
  return ranking.filter(({ key }) => key !== pinned).toSpliced(place, 0, row);
}
