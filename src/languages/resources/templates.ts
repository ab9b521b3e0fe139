import { attribute, readMarkup, spanOf, wordedLines, type Element } from './markup';
import type { Resource, Span } from './resource';

/** View resolvers look below such a folder, so a view's name begins after it. */
const VIEW_FOLDER = /^.*?(?:^|\/)(?:templates|WEB-INF|webapp|WebContent|jte|resources(?!\/templates\/))\//;
const COMMENT = /<!--(?!\/\*\/)[^]*?(?:-->|$)|<([%#])--[^]*?(?:--\1?>|$)|\{\{![^]*?(?:\}\}|$)/g;

const MESSAGE_USES = [
  // Thymeleaf
  /#\{\s*([\w.-]+)\s*[(}]|#messages\.msg\w*\(\s*'([\w.-]+)'/g,
  // The tags of JSTL, Spring and Struts
  /<\w+:(?:message|text)\b[^<>]{0,200}?\b(?:code|key|name)\s*=\s*["']([\w.-]+)["']/g,
  // The macros and functions of FreeMarker, Velocity and Pebble, and the lambdas of Mustache and Handlebars
  /(?:@spring\.message\w*\s+(?:code\s*=\s*)?|\b(?:springMessage\w*|message|getMessage|msg|i18n)(?:\(\s*|\s+))["']([\w.-]+)["']/g,
  /\{\{#(?:i18n|message|msg)\}\}([\w.-]+)/g,
];
const INCLUSIONS = [
  /(?:<%@\s*include|<jsp:(?:include|forward|directive\.include)|<c:import)\s+(?:file|page|url)\s*=\s*["']([\w./-]+)["']/g,
  /(?:[<[]#(?:include|import)\s+|#(?:parse|include)\(\s*|\{%\s*(?:include|extends|import)\s+)["']([\w./-]+)["']/g,
  /\{\{[><]\s*([\w./-]+)/g,
  /@template\.([\w.]+)\(/g,
];
const SETTING_USE = /@environment\.getProperty\(\s*'([\w.-]+)'/g;
const FRAGMENT_ATTRIBUTE = /^(?:th:|data-th-|layout:|data-layout-)(?:replace|insert|include|decorate|decorator)$/;
/** `~{parts/nav :: menu(...)}`, where either side may be missing, and older versions leave out the braces. */
const FRAGMENT_EXPRESSION = /(?:^|~\{)\s*([\w./-]*)\s*(?:::\s*([\w-]+)|(?=[(}]|$))/g;
const SHOWN_ATTRIBUTES = ['title', 'placeholder', 'alt', 'aria-label'];

/** A template is a place, and so is each Thymeleaf fragment in it. */
export function readTemplate(resource: Resource): void {
  const view = resource.file.replace(VIEW_FOLDER, '').replace(/\.[^./]*$/, '');
  const code = resource.text.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ' '));
  const page = readMarkup(code, 'html');
  const elements = page.descendants();
  const whole = resource.whole;
  if (whole.end === 0) return;
  const key = resource.addPlace({
    ...whole,
    kind: 'template',
    name: view,
    signature: resource.fileName,
    branches: code.match(/\b(?:th[:-](?:if|unless|each|case)|c:(?:if|when|forEach))\b|<#(?:if|list)\b|\{\{[#^]/g)
      ?.length,
    texts: shownTexts(page, code),
  });
  resource.addEntry('template', view, whole.start, key);

  const places: (Span & { key: string })[] = [{ ...whole, key }];
  for (const element of elements) {
    const signature = attribute(element, 'th:fragment') ?? attribute(element, 'data-th-fragment');
    const name = signature?.replace(/\s*\([^]*/, '');
    if (!name) continue;
    // A fragment that is the whole page is no second suspect.
    const isPage = element.name === 'html' || element.name === 'body';
    const place = isPage
      ? key
      : resource.addPlace({ ...spanOf(element), kind: 'template', name: `${view} :: ${name}`, signature });
    places.push({ ...spanOf(element), key: place });
    resource.addEntry('template', view, element.start, place, name);
  }
  const placeAt = (offset: number): string =>
    places.findLast(({ start, end }) => start <= offset && offset < end)?.key ?? key;

  const uses = [
    ...MESSAGE_USES.map((pattern) => ['uses-message', pattern] as const),
    ...INCLUSIONS.map((pattern) => ['uses-template', pattern] as const),
    ['uses-setting', SETTING_USE] as const,
  ];
  for (const [kind, pattern] of uses) {
    for (const { 1: first, 2: second, index } of code.matchAll(pattern)) {
      resource.addEntry(kind, first ?? second!, index, placeAt(index));
    }
  }
  for (const [name, { value, start }] of elements.flatMap(({ attributes }) => [...attributes])) {
    if (!FRAGMENT_ATTRIBUTE.test(name)) continue;
    for (const [, template, fragment] of value.matchAll(FRAGMENT_EXPRESSION)) {
      const target = template && template !== 'this' ? template : view;
      if (template || fragment) resource.addEntry('uses-template', target, start, placeAt(start), fragment);
    }
  }
}

function shownTexts(page: Element, code: string): { text: string; start: number }[] {
  const texts = page.texts().filter(({ parent }) => parent.name !== 'script' && parent.name !== 'style');
  const labels = page
    .descendants()
    .flatMap(({ attributes }) => SHOWN_ATTRIBUTES.flatMap((name) => attributes.get(name) ?? []))
    .map(({ value, start }) => ({ text: value, start }));
  return [...wordedLines(texts, code), ...labels].sort((a, b) => a.start - b.start);
}
