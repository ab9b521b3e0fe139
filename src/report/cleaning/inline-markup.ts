import { mentionsFrame } from '../traces/frames';
import type { Line } from './line';

const ANY_MARK = /[#![<\\*`|│║]|\{.|\(.\)|h\d\./;
const HEADING = /^\s{0,3}(?:#{1,6}|h[1-6]\.) {1,9}/;
const IMAGE = /!\[[^[\]]{0,200}\]\([^()\s]{0,500}\)|![\w -]{1,100}\.(?:png|jpe?g|gif)(?:\|[^!]{0,100})?!/gi;
const LAYOUT =
  /<summary>(?:<b>)?[^<]{0,200}(?:<\/b>)?<\/summary>(?:<p>)?|^(?:<\/p>)?<\/details>|^<hr>$|<\/?(?:details|summary)>|<img [^<>]{0,600}>$|<br ?\/?>$|^<\/?(?:pre|code)>|<\/(?:pre|code)>$|\{(?:color|panel|quote|anchor)(?::[^{}]{0,200})?\}|\[~[^[\]]{1,100}\]|(?<!\S)\([!/x?iyn]\)(?!\S)/g;
const ENCLOSED_TRACE_LINE = /^ {0,8}([|│║`])(?=.{0,400}?(?:Exception|Error|\bat |\d more))([^|│║`]{1,2000})\1 {0,8}$/;
const LINKS = [
  /\[(?<label>[^[\]]{0,300})\]\((?<address>[a-z]{2,12}:\/\/[^()\s]{1,600})\)/g,
  /\[(?<label>[^[\]|]{1,300})\|(?<address>[a-z]{2,12}:\/\/[^[\]\s]{1,600})\]/g,
  /<(?<address>https?:\/\/[^<>|\s]{1,600})(?:\|(?<label>[^<>]{1,300}))?>/g,
];

/** Takes Markdown's, Jira's and chat programs' marks out of a line. Fenced code keeps them, unless it is a frame. */
export function withoutInlineMarkup(line: Line): Line {
  if (!ANY_MARK.test(line.text)) return line;
  const isFrame = mentionsFrame(line.text.replaceAll('\\', ''));
  if (line.fence !== undefined && !isFrame) return line;
  let text = line.text.replace(IMAGE, '').replace(LAYOUT, '');
  const keepsAddresses = !isFrame || !/(?:^|\W)at \S|\w\(\[|\w\(</.test(text);
  for (const link of LINKS) {
    text = text.replace(link, (...match) => {
      const { label = '', address } = match.at(-1) as { label?: string; address: string };
      return keepsAddresses ? ` ${address} ${label}` : label;
    });
  }
  text = text
    .replace(/\\([_*$<>()[\]{}#.!|+~-])/g, '$1')
    .replace(isFrame ? /[*`]|\{\{|\}\}|\{[*_]?\}/g : /(?<![/*])\*\*(?![/*])|\{[*_]?\}(?=\}\}|\w)/g, '')
    .replace(/\{\{([^{}]{1,300})\}\}/g, '`$1`')
    .replace(ENCLOSED_TRACE_LINE, '$2');
  return HEADING.test(text) ? { ...line, text: text.replace(HEADING, ''), isHeading: true } : { ...line, text };
}
