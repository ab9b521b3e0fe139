import { describe, expect, test } from 'vitest';
import { isGeneratedClass, splitClassName } from '../../src/report/identifiers';
import { readReport } from '../../src/report/read-report';
import { inTellingOrder } from '../../src/report/traces/telling-order';
import { expectedForms, formText, plainForms } from './forms';
import { reportRespellings, traceRespellings } from './respellings';

/** What must survive any re-spelling. */
function essence(text: string) {
  const { title, prose, traces, nullPointers, locations } = readReport(text);
  return {
    title,
    prose,
    nullPointers,
    locations,
    traces: inTellingOrder(traces).map(({ role, exceptionType = '', message, frames }) => [
      `${role} ${splitClassName(exceptionType).typeName}: ${message}`,
      ...frames.map((frame) => `${splitClassName(frame.className).typeName}.${frame.methodName}:${frame.line}`),
    ]),
  };
}

describe('a re-spelled report reads like the plain one', () => {
  test.each(Object.entries(traceRespellings))('%s', (_, respell) => {
    for (const { text, title, prose, trace } of plainForms) {
      expect(essence(`${title}\n\n${prose}\n\n${respell(trace)}`)).toEqual(essence(text));
    }
  });

  test.each(Object.entries(reportRespellings))('whole: %s', (_, respell) => {
    for (const { text } of plainForms) expect(essence(respell(text))).toEqual(essence(text));
  });
});

test.each(expectedForms.filter((form) => form.sameAs && !form.file.includes('chinese')))(
  '$file has the title and the root cause of its plain form',
  ({ file, sameAs }) => {
    const [respelled, plain] = [file, sameAs].map((name) => {
      const { title, traces } = readReport(formText(name));
      const [root] = inTellingOrder(traces);
      const top = root.frames.find(
        ({ className }) => /Tariffs|Calculator/.test(className) && !isGeneratedClass(className),
      );
      return [title, splitClassName(root.exceptionType).typeName, top.methodName];
    });
    expect(respelled).toEqual(plain);
  },
);
