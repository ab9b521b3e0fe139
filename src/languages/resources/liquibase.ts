import type { EntryKind } from '../../facts/resources';
import { attribute, childrenNamed, localName, spanOf, textOf, type Element } from './markup';
import type { Property } from './properties';
import type { PlaceSketch, Resource } from './resource';
import { headOf, runsBy } from './settings';

/** An attribute in XML or a value in YAML, with the name of what holds it. */
interface Detail {
  holder: string;
  name: string;
  value: string;
  start: number;
}

/** Each change set is a place. */
export function readXmlChangeLog(resource: Resource, log: Element): void {
  for (const set of childrenNamed(log, 'changeSet')) {
    const details = set.descendants().flatMap((element): Detail[] => {
      const holder = localName(element);
      const body = { holder, name: holder, value: element.children.length > 0 ? '' : textOf(element) };
      return [
        ...Array.from(element.attributes, ([name, value]) => ({ holder, name, ...value })),
        { ...body, start: resource.text.indexOf(body.value.slice(0, 1), resource.text.indexOf('>', element.start)) },
      ];
    });
    addChangeSet(resource, attribute(set, 'id'), spanOf(set), details);
  }
}

export function readYamlChangeLog(resource: Resource, properties: readonly Property[]): void {
  let previousEnd = resource.text.indexOf('databaseChangeLog') + 1;
  for (const { prefix, members } of runsBy(properties, ({ key }) => key.split('.', 2).join('.'))) {
    const span = { ...headOf(resource.text, previousEnd, members[0]!.start), end: members.at(-1)!.end };
    previousEnd = span.end;
    if (!/^databaseChangeLog\[\d+\]\.changeSet$/.test(prefix)) continue;
    const details = members.map(({ key, value, start }) => {
      const [holder = '', name = ''] = key.split('.').slice(-2);
      return { holder, name, value, start };
    });
    addChangeSet(resource, members.find(({ key }) => key === `${prefix}.id`)?.value, span, details);
  }
}

function addChangeSet(
  resource: Resource,
  id: string | undefined,
  span: Pick<PlaceSketch, 'docStart' | 'start' | 'end'>,
  details: readonly Detail[],
): void {
  const name = id ?? 'changeSet';
  const signature = `changeSet ${id ?? ''}`.trim();
  const place = resource.addPlace({ ...span, kind: 'migration', owner: resource.baseName, name, signature });
  for (const detail of details) {
    const kind = detail.value && kindOf(detail);
    if (kind === 'sql') resource.addEntry(kind, '', detail.start, place, detail.value);
    else if (kind) for (const key of detail.value.split(/\s*,\s*/)) resource.addEntry(kind, key, detail.start, place);
  }
}

function kindOf({ holder, name }: Detail): EntryKind | undefined {
  if (/^(sql|createView|selectQuery|createProcedure)$/.test(name)) return 'sql';
  if (/(table|view)Name$/i.test(name)) return 'table';
  if (/columnNames?$/i.test(name) || (holder === 'column' && name === 'name')) return 'column';
  if (/(constraint|index|foreignKey|primaryKey)Name$/i.test(name)) return 'constraint';
  return holder === 'customChange' && name === 'class' ? 'uses-class' : undefined;
}
