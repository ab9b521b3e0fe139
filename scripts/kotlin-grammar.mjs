import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/*
 * The Kotlin grammar's WebAssembly was compiled without optimization, so its lexer is one function of 140 kB that
 * keeps its variables in memory. V8 takes seconds to optimize that, in every process that parses any Kotlin, and
 * Node cannot exit meanwhile. This moves the variables to locals and the repeated ACCEPT_TOKEN to a function.
 * Bytes are written in hex here, each followed by a space, so that a pattern cannot match half of one.
 */
const PUBLISHED = createRequire(import.meta.url).resolve(
  '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
);
const PUBLISHED_SHA256 = '7009d69453bc8735e438b2818a633efb21c88f99782769abba60dffedfab73f7';

const Section = { functions: 3, code: 10 };
const LEXER_PLACE = 9;
const [GET, SET, DROP, CALL, END] = ['20 ', '21 ', '1a ', '10 ', '0b '];
const FRAME = `${GET}02 `;
const CONSTANT = '41 (?:[89a-f]. )*[0-7]. ';

/** Each has its new local, and the instructions that read and write it in the frame. */
const VARIABLES = {
  lexer: { local: '03 ', load: '28 02 c8 01 ', store: '36 02 c8 01 ' },
  lookahead: { local: '04 ', load: '28 02 bc 01 ', store: '36 02 bc 01 ' },
  state: { local: '05 ', load: '2f 01 c6 01 ', store: '3b 01 c6 01 ' },
  result: { local: '06 ', load: '2d 00 c5 01 ', store: '3a 00 c5 01 ' },
  returned: { local: '07 ', load: '2d 00 cf 01 ', store: '3a 00 cf 01 ' },
};
const LEXER = GET + VARIABLES.lexer.local;

/** `lexer->result_symbol = symbol; lexer->mark_end(lexer);` */
const acceptToken = (lexer, symbol) => `${lexer}${symbol}3b 01 04 ${lexer}${lexer}28 02 0c 11 00 00 `;
const ACCEPT = { index: '10 ', type: '01 ', body: `00 ${acceptToken(`${GET}00 `, `${GET}01 `)}${END}` };

/** The grammar that goes in dist/. It gives the same trees as the published one. */
export function kotlinGrammar() {
  const published = readFileSync(PUBLISHED);
  if (createHash('sha256').update(published).digest('hex') !== PUBLISHED_SHA256) {
    throw new Error('The Kotlin grammar has changed. Adapt scripts/kotlin-grammar.mjs, or drop it if it is optimized.');
  }
  const parts = [published.subarray(0, 8)];
  for (let rest = published.subarray(8), content; rest.length > 0;) {
    const id = rest[0];
    [content, rest] = splitSized(rest.subarray(1));
    if (id === Section.functions) content = Buffer.of(content[0] + 1, ...content.subarray(1), ...bytesOf(ACCEPT.type));
    if (id === Section.code) content = rewriteCode(content);
    parts.push(Buffer.of(id), sized(content));
  }
  return Buffer.concat(parts);
}

function rewriteCode(section) {
  const bodies = [];
  for (let rest = section.subarray(1), body; rest.length > 0; bodies.push(body)) [body, rest] = splitSized(rest);
  bodies[LEXER_PLACE] = bytesOf(rewriteLexer(bodies[LEXER_PLACE].toString('hex').replace(/../g, '$& ')));
  bodies.push(bytesOf(ACCEPT.body));
  return Buffer.concat([Buffer.of(bodies.length), ...bodies.map(sized)]);
}

function rewriteLexer(published) {
  const variables = Object.values(VARIABLES);
  let code = published.replace(/^01 01 7f /, `01 0${1 + variables.length} 7f `);
  for (const { local, load, store } of variables) {
    // A store finds the frame's address under its value.
    code = code.replaceAll(FRAME + load, GET + local).replaceAll(store, SET + local + DROP);
  }
  return code.replace(new RegExp(acceptToken(LEXER, `(${CONSTANT})`), 'g'), `${LEXER}$1${CALL}${ACCEPT.index}`);
}

function bytesOf(hex) {
  return Buffer.from(hex.replaceAll(' ', ''), 'hex');
}

/** Content follows its size, which has seven bits in a byte and the eighth set on all bytes but the last. */
function sized(content) {
  const size = [];
  for (let left = content.length; left > 0; left >>= 7) size.push((left & 127) | (left > 127 ? 128 : 0));
  return Buffer.concat([Buffer.from(size), content]);
}

function splitSized(bytes) {
  const start = bytes.findIndex((byte) => byte < 128) + 1;
  const end = start + bytes.subarray(0, start).reduceRight((size, byte) => size * 128 + (byte & 127), 0);
  return [bytes.subarray(start, end), bytes.subarray(end)];
}
