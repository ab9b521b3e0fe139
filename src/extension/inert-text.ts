import { withoutHiddenCharacters } from '../export/markdown-text';

const ZERO_WIDTH_SPACE = '\u200b';

/** The places where VS Code would see an `$(icon)`, a `[link](…)`, a bare address or an e-mail address. */
const LIVE_PLACES = /(?<=[$\]])(?=\()|(?<=:)(?=\/\/)|(?<=\bwww)(?=\.)|(?<=\w)(?=@\w)/gi;

/**
 * Text from a report, the source or a model, made safe for a lens, a hover, a quick pick or a notification.
 * These have no escape in common, so an invisible character breaks the syntax and the text reads as before.
 */
export function inertText(text: string): string {
  return withoutHiddenCharacters(text).replace(LIVE_PLACES, ZERO_WIDTH_SPACE);
}

/** Inert text on one line, cut to a length. */
export function inertLine(text: string, maxLength = 120): string {
  const characters = [...text.replace(/\s+/g, ' ').trim()];
  const kept = characters.length > maxLength ? [...characters.slice(0, maxLength - 1), '…'] : characters;
  return inertText(kept.join(''));
}
