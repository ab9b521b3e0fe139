import { decodeHTMLStrict } from 'entities';
import { SOURCE_ENDING } from '../source-files';
import { mentionsFrame } from '../traces/frames';

const LINK_TO_LINE = new RegExp(`^<a\\s[^>]{0,200}href="([^"]{1,500}\\.${SOURCE_ENDING}#[^"]{1,40})"`, 'i');
/** The names that Java prints in angle brackets are not tags, and nor is a type argument. */
const TAG =
  /<(?!(?:init|clinit|generated)>)(?:\/[A-Za-z][\w:-]{0,40}|[a-z?][\w:-]{0,40}|[A-Z][A-Z\d]{0,9}|!DOCTYPE)(?:\s[^<>]{0,2000})?\/?>/g;
const BLOCK_TAG =
  /^<\/?(?:br|p|div|h\d|li|ul|ol|tr|table|blockquote|hr|title|summary|details|section|body|dd|dt|pre)\b/i;
const INLINE_TAG = /^<\/?(?:a|b|i|u|em|strong|span|font|code|tt|wbr|mark|small|sub|sup|kbd|samp)[\s/>]/i;
const PAGE_START = /^(?:[^\n<]{0,300}\n\s{0,20})?<(?:!doctype html|html|head|meta|body|div|p|h\d|pre|table)[\s>]/i;
const ENTITY = /&(?:lt|gt|quot|amp|nbsp|apos|#\d{1,6}|#x[\da-f]{1,5});/i;
const TRACE_LINE =
  /\.\.\. \d{1,6} (?:more|common)|Exception in thread|\b[a-z]{2,20}\.[A-Z]\w{0,80}(?:Exception|Error)\b/;
const XML_FRAME =
  /<frame>\s{0,40}<class>([^<]{1,300})<\/class>\s{0,40}<method>(.{1,200}?)<\/method>\s{0,40}(?:<line>(\d{1,7})<\/line>\s{0,40})?<\/frame>/g;

/**
 * A report that is a web page or an XML log becomes its text. In any other, markup is probably what the report is
 * about, so only the lines of a trace lose theirs.
 */
export function textOfMarkup(text: string): string {
  const trimmed = text
    .trim()
    .replace(
      XML_FRAME,
      (_, type, method, line) => `\tat ${type}.${method}(${line ? `SourceFile:${line}` : 'Unknown Source'})`,
    );
  if (isDocument(trimmed)) return textOfDocument(trimmed);
  if (ENTITY.test(trimmed) && !/[<"]/.test(trimmed) && /&(?:quot|nbsp|#)|&lt;(?:cl)?init/.test(trimmed)) {
    return decodeHTMLStrict(trimmed);
  }
  const hasFrames = mentionsFrame(trimmed);
  const isTraceLine = (line: string): boolean => mentionsFrame(line) || (hasFrames && TRACE_LINE.test(line));
  return trimmed
    .split('\n')
    .map((line) => (/[<&]|\]\]>/.test(line) && isTraceLine(line) ? textOfTraceLine(line) : line))
    .join('\n');
}

function isDocument(text: string): boolean {
  if (!text.endsWith('>')) return false;
  return PAGE_START.test(text) || (/^<[?\w]/.test(text) && mentionsFrame(text));
}

function textOfDocument(markup: string): string {
  const visible = [
    ['<!--', '-->'],
    ['<style', '</style>'],
    ['<script', '</script>'],
  ].reduce((text, [open = '', close = '']) => withoutSpans(text, open, close), markup);
  // Every second part is the content of a CDATA section, which holds neither tags nor entities.
  return visible
    .split(/<!\[CDATA\[|\]\]>/)
    .map((part, index) => (index % 2 === 1 ? part : decodeHTMLStrict(part.replace(TAG, textOfTag))))
    .join('\n');
}

function textOfTag(tag: string): string {
  if (/^<\/?pre\b/i.test(tag)) return '\n```\n';
  const linkToLine = LINK_TO_LINE.exec(tag);
  if (linkToLine) return `<${linkToLine[1]}>`;
  if (INLINE_TAG.test(tag)) return '';
  return /^<\/?t[dh]\b/i.test(tag) ? ' ' : '\n';
}

/** A message may quote a tag, so without a frame on the line only the tags that wrap traces go. */
function textOfTraceLine(line: string): string {
  const hasFrame = mentionsFrame(line) || line.includes(']]>');
  const withoutTags = line.replace(/<!\[CDATA\[|\]\]>/g, '\n').replace(TAG, (tag) => {
    if (INLINE_TAG.test(tag)) return '';
    return hasFrame || BLOCK_TAG.test(tag) || /^<(?:failure|error) /.test(tag) ? '\n' : tag;
  });
  return decodeHTMLStrict(withoutTags);
}

function withoutSpans(text: string, open: string, close: string): string {
  let kept = '';
  let position = 0;
  for (let start = text.indexOf(open); start >= 0; start = text.indexOf(open, position)) {
    const end = text.indexOf(close, start);
    if (end < 0) break;
    kept += text.slice(position, start);
    position = end + close.length;
  }
  return kept + text.slice(position);
}
