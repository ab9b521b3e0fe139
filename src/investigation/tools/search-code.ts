import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { termsOf } from '../../codebase/text/terms';
import { bestOf, Tally } from '../../ranking/collections';
import { shorten } from '../prompting/excerpt';
import type { Run } from '../run';
import { offer, type OfferedLead } from './find-leads';

const MOST_RESULTS = 10;
const MOST_READ = 300;
const LINE_TOKENS = 30;
const NAME = /^(?:.*[.#])?([\p{L}_$][\p{L}\p{N}_$]*)(?:\(.*)?$/u;

/** The places that are called `query`, then those that hold it: the uses of a name, or a text. */
export async function searchCode(query: string, { context, code, leads }: Run): Promise<OfferedLead[]> {
  const { codebase } = context;
  const name = NAME.exec(query)?.[1];
  const namesakes = name ? codebase.methodsNamed(name) : [];
  const qualified = namesakes.filter((method) =>
    `.${method.name}`.endsWith(`.${query.replace(/\(.*/, '').replace('#', '.')}`),
  );
  const ofType = name
    ? codebase
        .typesNamed(name)
        .flatMap(({ file, type }) => file.methods.filter(({ outline }) => outline.typeName === type.name))
    : [];
  const best = (methods: readonly IndexedMethod[], count: number): IndexedMethod[] =>
    bestOf(
      methods.filter((method) => leads.canOpen(method)),
      leads.promiseOf,
      count,
    );

  const declared = best(qualified.length > 0 ? qualified : [...namesakes, ...ofType], MOST_RESULTS / 2);
  const found = declared.map((method) => offer({ method, via: 'search', detail: query }, 'found by name'));
  // A method's uses are written without its class.
  const wanted = (qualified.length > 0 ? `${name}` : query.replace(/^["'`]|["'`]$/g, '')).toLowerCase();
  for (const method of best(holdersOf(wanted === name?.toLowerCase() ? name : query, codebase), MOST_READ)) {
    if (found.length >= MOST_RESULTS) break;
    if (declared.includes(method)) continue;
    const line = (await code.getCodeSegment(method)).lines.find(({ text }) => text.toLowerCase().includes(wanted));
    if (!line) continue;
    const hit = { method, via: 'search', detail: query, atLine: line.number };
    found.push(offer(hit, `found: ${shorten(line.text.trim(), LINE_TOKENS)}`));
  }
  return found;
}

/** The methods that hold every term of `text`. */
function holdersOf(text: string, codebase: Codebase): IndexedMethod[] {
  const terms = new Set(termsOf(text));
  const counts = new Tally<number>();
  for (const term of terms) {
    for (const document of Array.from(codebase.methodField('body').postings(term).documents)) counts.add(document);
  }
  return [...counts].flatMap(([document, count]) => (count === terms.size ? [codebase.methods[document]!] : []));
}
