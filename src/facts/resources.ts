import type { Outline } from './outline';

/** Something that a resource file says, which is evidence and no suspect: a message, a setting, an include. */
export interface ResourceEntry {
  kind: string;
  key: string;
  text: string;
  line: number;
  /** The key of the place that holds it, if any. */
  place?: string;
}

/** A file without places is left out of `Codebase.files` and of the text index. */
export interface ResourceFacts {
  outline: Outline;
  entries: ResourceEntry[];
}
