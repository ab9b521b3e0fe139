import type { Codebase } from '../codebase/codebase';
import type { History } from '../codebase/history/history';
import type { Models } from '../model/model';
import type { Prompts } from '../model/prompts';
import type { Investigation } from '../protocol/investigation';
import type { LocateSettings } from '../protocol/settings';
import type { ModelRecords } from './trust/records';

/** What `locate` and `steer` work with. */
export interface Context {
  codebase: Codebase;
  history?: History;
  settings: LocateSettings;
  /** Absent for a ranking with no model. */
  connect?: () => Promise<Models>;
  prompts: Prompts;
  /** Without them, every run gives the model the quiz again. */
  records?: ModelRecords;
  signal?: AbortSignal;
  /** Gets a new value each time; earlier ones are never changed. */
  onUpdate?: (investigation: Investigation) => void;
}
