import { childrenNamed, childText, localName, spanOf, textOf, type Element } from './markup';
import type { Resource } from './resource';

const NO_DEFINITIONS = new Set(['description', 'display-name', 'icon']);

/** Each servlet, filter, mapping and setting of a deployment descriptor is a place. */
export function readWebXml(resource: Resource, application: Element): void {
  const servlets = new Map(
    childrenNamed(application, 'servlet').map((servlet) => [childText(servlet, 'servlet-name'), servlet]),
  );
  for (const element of application.children) {
    const tag = localName(element);
    if (NO_DEFINITIONS.has(tag)) continue;
    const title = ['filter-name', 'servlet-name', 'param-name'].map((name) => childText(element, name)).find(Boolean);
    const place = resource.addPlace({ ...spanOf(element), kind: 'settings', name: title ? `${tag} ${title}` : tag });
    const className = childText(element, `${tag}-class`);
    if (className) resource.addEntry('uses-class', className, element.start, place);
    const servlet = tag === 'servlet-mapping' ? servlets.get(title) : undefined;
    const target = servlet && (childText(servlet, 'servlet-class') ?? childText(servlet, 'jsp-file'));
    for (const pattern of target ? childrenNamed(element, 'url-pattern') : []) {
      resource.addEntry('servlet', textOf(pattern), pattern.start, place, target);
    }
  }
}
