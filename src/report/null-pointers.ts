import { parameterTypesOf } from './identifiers';
import type { MemberName, NullPointer } from './report';

const QUOTED = `["'\`]?([^\\s"'\`(]{1,300}(?:\\([^()"]{0,300}\\)[^\\s"'\`]{0,100})?)["'\`]?`;
const HELPFUL_MESSAGE = new RegExp(
  `(?:Cannot invoke ${QUOTED} )?because (the return value of )?${QUOTED} is null`.replaceAll(' ', '\\s{1,20}'),
  'g',
);

export function findNullPointers(text: string): NullPointer[] {
  const found = new Map<string, NullPointer>();
  for (const [whole, invoked, isReturned, subject = ''] of text.matchAll(HELPFUL_MESSAGE)) {
    // "because it is null" is only a sentence.
    if (!invoked && !isReturned && !whole.includes('"')) continue;
    found.set(`${invoked} ${subject}`, {
      ...(invoked && { invoked: memberOf(invoked) }),
      ...(isReturned ? { returnedBy: memberOf(subject) } : { variable: subject }),
    });
  }
  return [...found.values()];
}

function memberOf(printed: string): MemberName {
  const [target = '', parameters] = printed.split(/[()]/);
  const dot = target.lastIndexOf('.');
  return {
    className: target.slice(0, Math.max(dot, 0)),
    name: target.slice(dot + 1),
    ...(parameters !== undefined && { parameterTypes: parameterTypesOf(parameters) }),
  };
}
