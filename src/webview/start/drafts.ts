/** The reports that were typed and not yet run. The first is in the box; none is ever written over. */
export type Drafts = string[];

/** Puts a text in the box, and what was there behind it. */
export function withOnTop(drafts: Drafts, text: string): Drafts {
  return [text, ...withoutDraft(drafts, text)];
}

export function withoutDraft(drafts: Drafts, text: string): Drafts {
  return drafts.filter((draft) => draft !== text && draft.trim() !== '');
}

export function withNextOnTop([first = '', ...rest]: Drafts): Drafts {
  return withoutDraft([...rest, first], '');
}
