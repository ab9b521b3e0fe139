import type { Codebase } from '../../../codebase/codebase';
import type { PartKind, Report, ReportedPart } from '../../../report/report';
import { ofBean, ofBrokenSettings, ofKey, ofMessageKey, ofSetting } from './configuration';
import { ofColumn, ofConstraint, ofSql, ofSqlExcerpt, ofSqlWord, ofStatement, ofTable } from './database';
import { handlersOf } from './handlers';
import type { Pointer } from './pointer';
import { ofRefusal, ofRefusedVerb } from './refusals';
import { ofFile, ofTemplate } from './resource-files';

const LOOK_UPS: Record<Exclude<PartKind, 'bean'>, (part: ReportedPart, codebase: Codebase) => Pointer[]> = {
  'wanted bean': (part, codebase) => ofBean(part, codebase, 4),
  refusal: ofRefusal,
  'refused verb': ofRefusedVerb,
  'message key': ofMessageKey,
  setting: ofSetting,
  key: ofKey,
  'broken YAML': ofBrokenSettings,
  statement: ofStatement,
  table: ofTable,
  column: ofColumn,
  constraint: ofConstraint,
  SQL: ofSql,
  'SQL excerpt': ofSqlExcerpt,
  'SQL word': ofSqlWord,
  template: ofTemplate,
  file: ofFile,
};

const BEAN_WEIGHTS = { innermost: 5.5, outer: 4 };

/** The places behind a report's requests and the parts that it names, the surest first. */
export function findPointers({ requests, parts }: Report, codebase: Codebase): Pointer[] {
  // Spring names each bean that waited for the broken one first.
  const beans = parts.filter((part) => part.kind === 'bean' && codebase.application.beans(part.name).length > 0);
  const pointers = parts.flatMap((part) =>
    part.kind === 'bean'
      ? ofBean(part, codebase, part === beans.at(-1) ? BEAN_WEIGHTS.innermost : BEAN_WEIGHTS.outer)
      : LOOK_UPS[part.kind](part, codebase),
  );
  return [...handlersOf(requests, codebase), ...pointers].sort((left, right) => right.weight - left.weight);
}
