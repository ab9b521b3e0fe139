import type { ResourceLanguage } from '../language';
import { readBundle } from './bundle';

export const properties: ResourceLanguage = {
  name: 'Properties',
  owns: (file) => file.endsWith('.properties'),
  read: (text) => ({
    outline: { packageName: '', types: [], methods: [], syntaxErrorLines: [] },
    entries: readBundle(text).map((entry) => ({ kind: 'message', ...entry })),
  }),
};
