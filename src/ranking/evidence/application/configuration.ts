import type { Codebase } from '../../../codebase/codebase';
import type { ReportedPart } from '../../../report/report';
import { memoizeWeakly } from '../../collections';
import { pointersTo, type Pointer } from './pointer';

export function ofBean({ name }: ReportedPart, { application }: Codebase, weight: number): Pointer[] {
  const beans = application.beans(name);
  const text = beans.length === 1 ? beans[0]!.name : name;
  return pointersTo(beans, {
    kind: 'bean',
    text,
    reason: `stands for the bean ${text}, which the error names`,
    weight,
  });
}

export function ofSetting({ name: text }: ReportedPart, { application }: Codebase, weight = 4): Pointer[] {
  const setting = application.setting(text);
  if (!setting) return [];
  const kind = 'setting';
  return [
    ...pointersTo(setting.definitions, { kind, text, reason: `sets ${text}`, weight }),
    ...pointersTo(setting.bindings, { kind, text, reason: `takes the setting ${text}`, weight }),
    ...pointersTo(setting.readers, { kind, text, reason: `uses the value of ${text}`, weight: weight - 0.5 }),
  ];
}

/** SnakeYAML does not say which file it could not read. */
export function ofBrokenSettings(_: ReportedPart, { application }: Codebase): Pointer[] {
  return pointersTo(application.brokenSettings, {
    kind: 'file',
    text: 'YAML',
    reason: 'is not well-formed YAML',
    weight: 6,
  });
}

export function ofMessageKey({ name }: ReportedPart, { application }: Codebase): Pointer[] {
  const text = name.replace('@string/', 'R.string.');
  return pointersTo(application.usersOfMessage(text), {
    kind: 'message',
    text,
    reason: `uses the text ${text}`,
    weight: 4,
  });
}

const hasSettings = memoizeWeakly(({ methods }: Codebase) =>
  methods.some(({ outline }) => outline.kind === 'settings'),
);

/** Nearly every report has dotted names, and a library should not pay for looking them up. */
export function ofKey(part: ReportedPart, codebase: Codebase): Pointer[] {
  return hasSettings(codebase) ? ofSetting(part, codebase, 2.5) : [];
}
