import { java } from '../languages/java/java';
import type { SourceParser } from '../languages/language';
import { loadParser } from './parsers';

export function loadJavaParser(installDirectory: string): Promise<SourceParser> {
  return loadParser(installDirectory, java);
}
