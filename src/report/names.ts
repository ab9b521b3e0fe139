import { IDENTIFIER, isCapitalized } from './identifiers';
import type { Name, NamePlace } from './report';
import { ENDINGS } from './source-files';

type Sighting = Pick<Name, 'kind' | 'name' | 'owner' | 'packageName'>;

/** Chinese and Japanese put no space round a name, so their scripts end one here. */
const LETTER = IDENTIFIER.replace('\\u3040-\\ud7ff', '');
const WORD = `[${LETTER}]{1,120}`;
const CHAIN = new RegExp(
  `(?<![${LETTER}])(?<before>new |[@\`]|\\.)?(?<chain>${WORD}(?:(?:\\.|#|::)${WORD}){0,15})(?<after>(?:<[\\w<>?,. ]{0,80}>)?\\((?!e?s\\))| ?\\(\\)|\`|["']? method\\b)?`,
  'g',
);
const DECLARATION = new RegExp(
  `(?<![${LETTER}])([A-Z]${WORD})(?:<[\\w<>?,. ]{0,120}>)? {1,8}([a-z_][${LETTER}]{0,80}) {0,8}[=;,):]`,
  'g',
);
const TYPED_VARIABLE = new RegExp(`(?:\\bva[lr] |\\(|, )([a-z][${LETTER}]{0,80}): ([A-Z]${WORD})`, 'g');
const ASSIGNED_NEW = new RegExp(`(?<![${LETTER}])(${WORD}) ?= ?(?:new |(?=[A-Z]${WORD}\\())([A-Z]${WORD})`, 'g');
const CALL_ON_NEW = new RegExp(
  `(?<![${LETTER}.])([A-Z]${WORD})(?:<[\\w, ]{0,40}>)?\\([^()]{0,100}\\)\\.(${WORD})\\(`,
  'g',
);
const UNSET_PROPERTY = new RegExp(`lateinit property (${WORD}) has not been`, 'g');
/** A capitalized word, which may start a sentence that has no space before it. */
const PLAIN_WORD = /^(?:\p{Ll}+\.)?\p{Lu}(?:\p{Ll}*|\p{Lu}*)$/u;
const NOT_MEMBERS = new Set([
  ...'a the that same following static private public factory class this super new if for while when switch catch try return synchronized function assert xml html txt properties json'.split(
    ' ',
  ),
  ...ENDINGS,
]);

/** Everything in the texts that is written like the name of a class or a member. */
export function findNames(texts: Record<NamePlace, string>): Name[] {
  const variableTypes = declaredTypes(`${texts.prose}\n${texts.code}`);
  const names = new Map<string, Name>();
  for (const [place, text] of Object.entries(texts) as [NamePlace, string][]) {
    const add = (sighting: Sighting, isPlainWord: boolean): void => {
      const key = `${sighting.kind} ${sighting.packageName} ${sighting.owner} ${sighting.name}`;
      const name = names.get(key) ?? { ...sighting, isPlainWord, places: [], count: 0 };
      names.set(key, name);
      name.count++;
      name.isPlainWord &&= isPlainWord;
      if (!name.places.includes(place)) name.places.push(place);
    };
    for (const match of text.matchAll(CHAIN)) {
      const { before = '', chain = '', after = '' } = match.groups ?? {};
      const isPlainWord = place !== 'code' && !before && !after && PLAIN_WORD.test(chain);
      for (const sighting of sightingsIn(chain, before, after, variableTypes)) add(sighting, isPlainWord);
    }
    for (const [, name = ''] of text.matchAll(UNSET_PROPERTY)) add({ kind: 'member', name }, false);
    for (const [, owner, name = ''] of text.matchAll(CALL_ON_NEW)) add({ kind: 'call', name, owner }, false);
  }
  return [...names.values()];
}

function declaredTypes(text: string): Map<string, string> {
  const types = new Map<string, string>();
  for (const [, type = '', variable = ''] of text.matchAll(DECLARATION)) types.set(variable, type);
  for (const [, variable = '', type = ''] of text.matchAll(TYPED_VARIABLE)) types.set(variable, type);
  // The class that was made says more than the interface that was declared.
  for (const [, variable = '', type = ''] of text.matchAll(ASSIGNED_NEW)) types.set(variable, type);
  return types;
}

function sightingsIn(chain: string, before: string, after: string, variableTypes: Map<string, string>): Sighting[] {
  const segments = chain.split(/[.#$]|::/).filter((segment) => segment && !/^(?:\d|Companion$)/.test(segment));
  const firstType = segments.findIndex((segment) => isCapitalized(segment) && !isConstant(segment));
  const packageName = firstType > 1 ? segments.slice(0, firstType).join('.') : undefined;
  const isCalled = after.includes('(') || chain.includes('::');
  const sightings: Sighting[] = [];
  let owner: string | undefined;
  segments.forEach((name, index) => {
    if (packageName && index < firstType) return;
    const isLast = index === segments.length - 1;
    const written = { name, ...(packageName && { packageName }) };
    if (isConstant(name) && (owner || name.includes('_'))) {
      sightings.push({ kind: 'constant', ...written, ...(owner && { owner }) });
    } else if (isCapitalized(name)) {
      if (name.length > 1) sightings.push({ kind: before === '@' ? 'annotation' : 'class', ...written });
      if (isLast && before !== '@' && after.includes('(')) sightings.push({ kind: 'construction', ...written });
      owner = name;
      return;
    } else if (!NOT_MEMBERS.has(name)) {
      const receiverType = variableTypes.get(segments[index - 1] ?? '');
      const isMarked = isLast && after !== '';
      if (owner) sightings.push({ kind: 'qualified', ...written, owner });
      else if (isLast && isCalled) sightings.push({ kind: 'call', name, ...(receiverType && { owner: receiverType }) });
      else if (isMarked || /\p{Ll}\d{0,4}\p{Lu}/u.test(name)) sightings.push({ kind: 'member', name });
    }
    owner = undefined;
  });
  return sightings;
}

function isConstant(name: string): boolean {
  return /^[A-Z][A-Z\d_]{2,}$/.test(name);
}
