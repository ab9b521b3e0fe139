import { inPlainLayout } from '../layouts/lay-out';
import { plainCharacters } from './characters';
import { withoutEnvironmentFields } from './environment-fields';
import { decodeMailBody, unescapeLines } from './escapes';
import { fencedLines } from './fences';
import { textOfMarkup } from './html';
import { withoutInlineMarkup } from './inline-markup';
import { printJsonRecords } from './json-records';
import type { Line } from './line';
import { joinBrokenFrames, joinTerminalWraps } from './line-wraps';
import { withoutLogPrefixes } from './log-prefixes';
import { withoutMailWrapping } from './mail';
import { withoutTemplateText } from './template';

/** Encodings nest, as when a container's JSON log holds a logger's JSON record. */
const MAX_ENCODING_LAYERS = 3;

/** The lines that the reporter and the program wrote, with each wrapping taken off from the outside in. */
export function cleanLines(pasted: string): Line[] {
  const unquoted = withoutMailWrapping(decoded(pasted).split('\n'));
  const lines = fencedLines(joinTerminalWraps(unquoted).join('\n')).map(withoutInlineMarkup);
  return withoutTemplateText(withoutEnvironmentFields(inPlainLayout(joinBrokenFrames(withoutLogPrefixes(lines)))));
}

function decoded(pasted: string): string {
  let text = plainCharacters(decodeMailBody(plainCharacters(pasted)));
  for (let layer = 0; layer < MAX_ENCODING_LAYERS; layer++) {
    const before = text.trim();
    const printed = printJsonRecords(before);
    // A record that came out of another must be parsed while its escapes are whole.
    text = printed === before ? textOfMarkup(unescapeLines(before)) : printed;
    if (text === before) break;
    text = plainCharacters(text);
  }
  return text;
}
