import type { IndexedFile, IndexedMethod } from '../../src/codebase/codebase';
import { bestOf, sumOf, Tally } from '../../src/ranking/collections';
import { scopeOf } from '../../src/ranking/scope';
import { FieldSearch, rarityOf } from '../../src/ranking/text/field-search';
import { weighText } from '../../src/ranking/text/query';
import { listsOf, type RankedLists } from './metrics';
import type { OpenCase } from './open-cases';

const [SATURATION, LENGTH_PENALTY] = [1.2, 0.75];
/** Unicode's word boundaries, which Lucene's standard analyzer follows: `cart.add` and `1,000` are one word each. */
const STANDARD_WORD = /(?:[\p{L}\p{N}_]|(?<=\p{L})[.:'](?=\p{L})|(?<=\p{N})[.,;'](?=\p{N}))+/gu;

interface Document {
  counts: Tally<string>;
  length: number;
}

function documentOf(text: string): Document {
  const words = text.toLowerCase().match(STANDARD_WORD) ?? [];
  const counts = new Tally<string>();
  for (const word of words) counts.add(word);
  return { counts, length: words.length };
}

/** BM25 of the whole report against each method's declaration, with no splitting, stemming or stop words. */
export function plainBm25(): (open: OpenCase) => Promise<RankedLists> {
  let documentsByBlob = new Map<string, Document[]>();
  return async ({ codebase, blobs, report }) => {
    const scope = scopeOf(codebase, false);
    const read = async ({ file, methods }: IndexedFile): Promise<[string, Document[]]> => {
      const blob = blobs.get(file)!;
      if (documentsByBlob.has(blob)) return [blob, documentsByBlob.get(blob)!];
      const text = await codebase.text(file);
      return [blob, methods.map(({ outline }) => documentOf(text.slice(outline.start, outline.end)))];
    };
    documentsByBlob = new Map(await Promise.all(scope.files.map(read)));
    const documentFor = (method: IndexedMethod): Document =>
      documentsByBlob.get(blobs.get(method.file)!)![method.ordinal - scope.fileOf(method).methods[0]!.ordinal]!;
    const methods = scope.methods.filter(isCallable);
    const scoreOf = bm25(documentOf(report), methods.map(documentFor));
    return listsOf(bestOf(methods, (method) => scoreOf(documentFor(method)), methods.length));
  };
}

function bm25(query: Document, documents: Document[]): (document: Document) => number {
  const sharedWords = ({ counts }: Document): string[] => [...counts.keys()].filter((word) => query.counts.has(word));
  const frequencies = new Tally<string>();
  for (const document of documents) for (const word of sharedWords(document)) frequencies.add(word);
  const averageLength = sumOf(documents, ({ length }) => length) / documents.length;
  return (document) => {
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * document.length) / averageLength);
    return sumOf(sharedWords(document), (word) => {
      const count = document.counts.of(word);
      return (query.counts.of(word) * rarityOf(frequencies.of(word), documents.length) * count) / (count + damping);
    });
  };
}

/** After BLUiR: the title and the body are each searched in class names, method names, code and comments, and summed. */
export async function fieldedSearch({ codebase, case: { title, body } }: OpenCase): Promise<RankedLists> {
  const scope = scopeOf(codebase, false);
  const queries = [weighText(title), weighText(body)];
  const search = (field: FieldSearch): Float32Array[] => queries.map((query) => field.scores(query));
  const ofFiles = search(new FieldSearch(codebase.fileField('typeNames'), scope.fileMask));
  const ofMethods = (['name', 'body', 'doc'] as const).flatMap((field) =>
    search(new FieldSearch(codebase.methodField(field), scope.methodMask)),
  );
  const scoreOf = ({ ordinal, fileOrdinal }: IndexedMethod): number =>
    sumOf(ofFiles, (scores) => scores[fileOrdinal]!) + sumOf(ofMethods, (scores) => scores[ordinal]!);
  return listsOf(bestOf(scope.methods.filter(isCallable), scoreOf, scope.methods.length));
}

function isCallable({ outline }: IndexedMethod): boolean {
  return outline.kind === 'method' || outline.kind === 'constructor';
}
