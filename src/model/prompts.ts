import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const PLACEHOLDER = /\{\{(\w+)\}\}/g;

/** The Markdown files that hold the agents' prompts, with `{{name}}` where a value goes. */
export class Prompts {
  private readonly templates = new Map<string, string>();

  constructor(private readonly directory: string) {}

  /** Fills `<directory>/<name>.md` in one pass, so that braces in a report or in code stay text. */
  render(name: string, values: Readonly<Record<string, string | number>>): string {
    return this.template(name).replace(PLACEHOLDER, (_, key: string) => {
      const value = Object.hasOwn(values, key) ? values[key] : undefined;
      if (value === undefined) throw new Error(`The prompt ${name}.md needs a value for {{${key}}}.`);
      return String(value);
    });
  }

  private template(name: string): string {
    let template = this.templates.get(name);
    if (template === undefined) {
      template = readFileSync(join(this.directory, `${name}.md`), 'utf8')
        .replaceAll('\r\n', '\n')
        .trim();
      this.templates.set(name, template);
    }
    return template;
  }
}
