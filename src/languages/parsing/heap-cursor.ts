import { Parser, type Language, type Tree } from 'web-tree-sitter';
import { ERROR_ID, type Cursor } from './cursor';

/*
 * The library's own cursor copies itself into WebAssembly and back at every step, which costs more than half as much
 * as parsing. This one reads the same tree where it lies. The offsets below are those of `Subtree` (subtree.h) and
 * `TSLanguage` (parser.h) in the pinned web-tree-sitter; each grammar is checked against them when it loads.
 */
const SUBTREE_BYTES = 8;
/** A small token is packed into its subtree's 8 bytes. */
const INLINE = { flag: 1, symbol: 1, padding: 6, size: 7 };
const INLINE_FLAG = { visible: 2, extra: 8, missing: 32 };
/** Any other subtree points to a record, and its children lie just before that. */
const RECORD = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
const RECORD_FLAG = { visible: 1, extra: 4, missing: 512 };
const LANGUAGE = { aliasesPerProduction: 36, publicSymbols: 76, aliases: 84 };

let runtime: Promise<WebAssembly.Memory> | undefined;

/** Starts the library, which has one instance for each thread, on a memory that we can read. */
export function loadRuntime(wasmBinary: Uint8Array): Promise<WebAssembly.Memory> {
  if (runtime) return runtime;
  // The sizes are the library's own: 32 MB at first and 2 GB at most, in pages of 64 kB.
  const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  return (runtime = Parser.init({ wasmBinary, wasmMemory }).then(() => wasmMemory));
}

/** The children of one subtree, which may be a hidden rule, while they are walked. */
interface Level {
  next: number;
  end: number;
  /** Where the next child's padding starts, in bytes of UTF-16. */
  position: number;
  /** The address of the next child's alias, or 0 if the production has none. */
  alias: number;
  isVisible: boolean;
}

/** It is valid until the next call into WebAssembly. */
export class HeapCursor implements Cursor {
  nodeTypeId = 0;
  nodeIsMissing = false;
  startIndex = 0;
  endIndex = 0;
  depth = 0;

  private readonly heap: DataView;
  private readonly language: number;
  private readonly levels: Level[] = [];
  private level: Level;
  private record = 0;
  private paddingStart = 0;

  constructor(memory: WebAssembly.Memory, language: Language, tree: Tree) {
    this.heap = new DataView(memory.buffer);
    this.language = addressOf(language);
    const root = addressOf(tree);
    this.level = { next: root, end: root + SUBTREE_BYTES, position: 0, alias: 0, isVisible: false };
  }

  advance(descends: boolean): boolean {
    if (descends) this.enter(true);
    for (;;) {
      if (this.level.next < this.level.end) {
        if (this.readNext()) return true;
        this.enter(false);
        continue;
      }
      const outer = this.levels.pop();
      if (!outer) return false;
      if (this.level.isVisible) this.depth--;
      this.level = outer;
    }
  }

  private enter(isVisible: boolean): void {
    const { heap, record, language } = this;
    const count = record && heap.getUint32(record + RECORD.childCount, true);
    if (count === 0) return;
    const production = heap.getUint16(record + RECORD.production, true);
    const alias =
      production &&
      heap.getUint32(language + LANGUAGE.aliases, true) +
        2 * production * heap.getUint16(language + LANGUAGE.aliasesPerProduction, true);
    this.levels.push(this.level);
    this.level = { next: record - count * SUBTREE_BYTES, end: record, position: this.paddingStart, alias, isVisible };
    if (isVisible) this.depth++;
  }

  /** Steps over one subtree, and tells whether it is a visible node. */
  private readNext(): boolean {
    const { heap, level } = this;
    const subtree = level.next;
    const word = heap.getUint32(subtree, true);
    const isInline = (word & INLINE.flag) !== 0;
    const flags = isInline ? word : heap.getUint16(word + RECORD.flags, true);
    const flag = isInline ? INLINE_FLAG : RECORD_FLAG;
    const padding = isInline ? heap.getUint8(subtree + INLINE.padding) : heap.getUint32(word + RECORD.padding, true);
    const size = isInline ? heap.getUint8(subtree + INLINE.size) : heap.getUint32(word + RECORD.size, true);
    this.record = isInline ? 0 : word;
    this.paddingStart = level.position;
    level.next += SUBTREE_BYTES;
    level.position += padding + size;

    let symbol = 0;
    if (level.alias && !(flags & flag.extra)) {
      symbol = heap.getUint16(level.alias, true);
      level.alias += 2;
    }
    if (!symbol && !(flags & flag.visible)) return false;
    symbol ||= isInline ? heap.getUint8(subtree + INLINE.symbol) : heap.getUint16(word + RECORD.symbol, true);
    const publicSymbols = heap.getUint32(this.language + LANGUAGE.publicSymbols, true);
    this.nodeTypeId = symbol === ERROR_ID ? symbol : heap.getUint16(publicSymbols + 2 * symbol, true);
    this.nodeIsMissing = (flags & flag.missing) !== 0;
    this.startIndex = (this.paddingStart + padding) >>> 1;
    this.endIndex = level.position >>> 1;
    return true;
  }
}

function addressOf(wrapper: Language | Tree): number {
  return (wrapper as unknown as { 0: number })[0];
}
