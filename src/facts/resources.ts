import type { Outline } from './outline';

/** Beside each kind stand its `key` and, if it has one, its `text`. */
export type EntryKind =
  | 'message' // its key; what is shown
  | 'setting' // its key; its value
  | 'profile-setting' // the same, where it holds in one profile only
  | 'statement' // `namespace.id`; the name of its element
  | 'sql' // nothing; SQL that begins at `line`
  | 'table' // its name
  | 'column' // its name
  | 'constraint' // its name
  | 'template' // a view's name, or `R.layout.name`; a fragment's name
  | 'bean' // its name; its class
  | 'primary' // the bean's name
  | 'servlet' // a URL pattern; a class or a page
  | 'generated' // nothing: a tool wrote the place
  | 'uses-message' // its key; outside a place, the key of the message that stands for it
  | 'uses-setting' // its key
  | 'uses-statement' // `namespace.id`
  | 'uses-template' // a view's name, a path or `R.layout.name`; a fragment's name
  | 'uses-bean' // its name
  | 'uses-class'; // its name; a method that is called on it

/** Something that a resource file says, which is evidence and no suspect: a message, a setting, an include. */
export interface ResourceEntry {
  kind: EntryKind;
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
