import { ModifierReader, type WrittenAnnotation } from './modifiers';
import { NO_TOKEN, type Token } from './tokens';

/** What stands before a file's declarations. */
export interface Header {
  annotations: WrittenAnnotation[];
  packageName: string;
  /** Qualified names, which end in `.*` for an import on demand. */
  imports: string[];
  /** The qualified name behind each `import … as`. */
  aliases: Record<string, string>;
  /** The index of the first token after it. */
  end: number;
}

export function readHeader(tokens: Token[], errorLines: number[]): Header {
  const header: Header = { annotations: [], packageName: '', imports: [], aliases: {}, end: 0 };
  const ahead = (offset: number): Token => tokens[header.end + offset] ?? NO_TOKEN;
  const readName = (): string => {
    const { line } = ahead(0);
    let name = '';
    for (header.end++; !ahead(0).startsLine && /^[^;.]/.test(ahead(0).text); header.end++) {
      name += ahead(0).value;
      if (ahead(1).text !== '.') {
        header.end++;
        return name;
      }
      name += '.';
      header.end++;
    }
    errorLines.push(line);
    return '';
  };
  const modifiers = new ModifierReader(tokens);
  for (;;) {
    const { text } = ahead(0);
    if (text === ';') header.end++;
    else if (text === '@' && ahead(1).text === 'file' && ahead(2).text === ':') {
      header.end = modifiers.readAnnotations(header.end, header.annotations);
    } else if (text === 'package') header.packageName = readName();
    else if (text === 'import') {
      const name = readName();
      if (ahead(0).text === 'as' && !ahead(1).startsLine) {
        header.aliases = { ...header.aliases, [ahead(1).value]: name };
        header.end += 2;
      } else if (name) header.imports.push(name);
    } else return header;
  }
}
