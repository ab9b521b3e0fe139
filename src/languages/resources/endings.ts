export const TEMPLATE_ENDINGS: readonly string[] =
  '.html .jsp .jspf .jspx .tag .ftl .ftlh .ftlx .mustache .hbs .vm .peb .pebble .jte .kte'.split(' ');

export const RESOURCE_ENDINGS: readonly string[] = [
  '.properties',
  '.yml',
  '.yaml',
  '.xml',
  '.sql',
  '.json',
  ...TEMPLATE_ENDINGS,
];
