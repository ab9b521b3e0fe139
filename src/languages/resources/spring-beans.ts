import { attribute, childrenNamed, localName, spanOf, type Element } from './markup';
import type { Resource } from './resource';

const REFERENCE = /(^|-)ref$|^(bean|parent|factory-bean|depends-on)$/;
const METHOD_ATTRIBUTES = ['init-method', 'destroy-method', 'factory-method'];
const NO_DEFINITIONS = new Set(['description', 'import', 'alias', 'beans']);

/** Each bean is a place, and so is each element of another namespace, such as `context:component-scan`. */
export function readBeans(resource: Resource, beans: Element): void {
  const definitions = beans
    .descendants()
    .filter((element) => localName(element.parent!) === 'beans' && !NO_DEFINITIONS.has(localName(element)));
  const aliases = childrenNamed(beans, 'alias');
  for (const element of definitions) {
    const className = attribute(element, 'class') ?? '';
    const names = [attribute(element, 'id'), attribute(element, 'name')].join(' ').match(/[^\s,;]+/g) ?? [];
    const name = names[0] ?? (className.split('.').at(-1) || element.name);
    const signature = names[0] ? `<${element.name} id="${name}">` : `<${element.name}>`;
    const place = resource.addPlace({ ...spanOf(element), kind: 'bean', name, signature });
    const otherNames = aliases.flatMap((alias) =>
      attribute(alias, 'name') === name ? (attribute(alias, 'alias') ?? []) : [],
    );
    for (const key of names[0] ? [...names, ...otherNames] : className ? [className] : []) {
      resource.addEntry('bean', key, element.start, place, className);
    }
    if (attribute(element, 'primary') === 'true') resource.addEntry('primary', name, element.start, place);
    for (const part of [element, ...element.descendants()]) addUses(resource, part, place);
    resource.addPlaceholders(element, place);
  }
}

function addUses(resource: Resource, element: Element, place: string): void {
  const className = attribute(element, 'class');
  if (className) {
    for (const method of ['', ...METHOD_ATTRIBUTES.flatMap((name) => attribute(element, name) ?? [])]) {
      resource.addEntry('uses-class', className, element.start, place, method);
    }
  }
  for (const [name, { value, start }] of element.attributes) {
    if (!REFERENCE.test(name)) continue;
    for (const bean of value.match(/[^\s,;]+/g) ?? []) resource.addEntry('uses-bean', bean, start, place);
  }
}
