import { attribute, childrenNamed, spanOf, textOf, type Element } from './markup';
import { withoutEscapes } from './properties';
import type { Resource } from './resource';

const REFERENCE = /@(?:(string|plurals|array)|(layout|menu|xml|navigation|style))\/([\w.]+)/g;
const CLASS_NAME = /^([a-z]\w*)?(\.[a-z]\w*)*\.[A-Z][\w$]*$/;
const CLASS_ATTRIBUTES = /^(class|android:name|(android|app):(fragment|layout_behavior|actionProviderClass))$/;
const SHOWN_ATTRIBUTES = /^(android|app):(text|hint|title|summary|label|contentDescription|dialogTitle)$/;
const COMPONENTS = new Set(['activity', 'activity-alias', 'service', 'receiver', 'provider']);
const KINDS: Record<string, string> = { xml: 'preferences', navigation: 'navigation graph' };

/** A layout, menu, navigation graph or screen of preferences is one place. `folder` is its type in `R`. */
export function readScreen(resource: Resource, root: Element, folder: string): void {
  const elements = [root, ...root.descendants()];
  const texts = elements
    .flatMap(({ attributes }) => [...attributes])
    .filter(([name, { value }]) => SHOWN_ATTRIBUTES.test(name) && /^[^@?]/.test(value))
    .map(([, { value, start }]) => ({ text: withoutEscapes(value), start }));
  const kind = folder === 'xml' && !/preference/i.test(root.name) ? 'settings' : (KINDS[folder] ?? folder);
  const signature = resource.file.split('/').slice(-2).join('/');
  const place = resource.addPlace({
    ...spanOf(root),
    docStart: root.start,
    kind,
    name: resource.baseName,
    signature,
    texts,
  });
  resource.addEntry('template', `R.${folder}.${resource.baseName}`, root.start, place);
  for (const element of elements) addUses(resource, element, place);
}

/** The manifest is a place, and so is each component that it declares. */
export function readManifest(resource: Resource, manifest: Element): void {
  const sketch = { kind: 'manifest', owner: 'AndroidManifest' };
  const whole = resource.addPlace({ ...spanOf(manifest), ...sketch, docStart: manifest.start, name: 'manifest' });
  const places = new Map<Element | undefined, string>([[manifest, whole]]);
  for (const element of manifest.descendants()) {
    const name = COMPONENTS.has(element.name) && attribute(element, 'android:name')?.split('.').at(-1);
    const place = name
      ? resource.addPlace({ ...spanOf(element), ...sketch, name, signature: `<${element.name}> ${name}` })
      : places.get(element.parent)!;
    places.set(element, place);
    addUses(resource, element, place);
  }
}

/** Strings, plurals and arrays are evidence only. A style is a place. */
export function readValues(resource: Resource, values: Element): void {
  for (const element of values.children) {
    const name = attribute(element, 'name');
    const type = /^(?:string-)?(string|plurals|array)$/.exec(attribute(element, 'type') ?? element.name)?.[1];
    if (name && type)
      addTexts(resource, keyOf(type, name), type === 'string' ? [element] : childrenNamed(element, 'item'));
    else if (name && element.name === 'style') {
      const place = resource.addPlace({ ...spanOf(element), kind: 'style', name, signature: `<style name="${name}">` });
      resource.addEntry('template', keyOf('style', name), element.start, place);
    }
  }
}

function addTexts(resource: Resource, key: string, items: readonly Element[]): void {
  for (const item of items) {
    const written = textOf(item);
    const [, other] = /^@string\/([\w.]+)$/.exec(written) ?? [];
    const text = withoutEscapes(written.replace(/(?<!\\)"/g, '').replace(/\s+/g, ' '));
    if (other) resource.addEntry('uses-message', keyOf('string', other), item.start, undefined, key);
    else if (text) resource.addEntry('message', key, item.start, undefined, text);
  }
}

function addUses(resource: Resource, element: Element, place: string): void {
  if (CLASS_NAME.test(element.name)) resource.addEntry('uses-class', element.name, element.start, place);
  for (const [name, { value, start }] of element.attributes) {
    // These attributes only fill the designer's preview.
    if (name.startsWith('tools:')) continue;
    if (CLASS_ATTRIBUTES.test(name) && CLASS_NAME.test(value)) resource.addEntry('uses-class', value, start, place);
    for (const [, message, screen, target] of value.matchAll(REFERENCE)) {
      resource.addEntry(message ? 'uses-message' : 'uses-template', keyOf(message ?? screen!, target!), start, place);
    }
  }
}

/** As code writes it. */
function keyOf(type: string, name: string): string {
  return `R.${type}.${name.replaceAll('.', '_')}`;
}
