import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';

const DECLARED_ENCODING = /^\s*<\?xml[^>]*encoding=["']([\w-]+)/;

/** An XML file's text piece by piece, decoded as its byte order mark or its declaration says. */
export async function* xmlText(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const bytes of createReadStream(path, { signal }) as AsyncIterable<Buffer>) {
    if (decoder) yield decoder.write(bytes);
    // XML allows nothing before its declaration, but a pasted file often has a blank line there.
    else yield (decoder = iconv.getDecoder(encodingOf(bytes))).write(bytes).trimStart();
  }
}

function encodingOf(start: Buffer): iconv.Encoding {
  if (start.subarray(0, 4).includes(0)) return 'utf-16';
  const declared = DECLARED_ENCODING.exec(start.toString('latin1', 0, 200))?.[1] ?? '';
  return iconv.encodingExists(declared) && !/16/.test(declared) ? declared : 'utf-8';
}
