import { parameterTypesOf } from './identifiers';
import type { MemberName, NullPointer } from './report';

const QUOTED = `["'\`]?([^\\s"'\`(]{1,300}(?:\\([^()"]{0,300}\\)[^\\s"'\`]{0,100})?)["'\`]?`;
const HELPFUL_MESSAGE = new RegExp(
  `(?:Cannot invoke ${QUOTED} )?because (the return value of )?${QUOTED} is null`.replaceAll(' ', '\\s{1,20}'),
  'g',
);
const ANDROID_MESSAGE =
  /Attempt to invoke \w{1,12} method '\S{1,300} ([^'()\s]{1,300}\([^'()]{0,300}\))' on a null object/g;
const KOTLIN_RESULT =
  /NullPointerException: [^\n]{0,200}?(?:(\w{1,100})\([^()\n]{0,100}\)|\.(\w{1,100})) must not be null/g;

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
  for (const [whole, invoked = ''] of text.matchAll(ANDROID_MESSAGE)) found.set(whole, { invoked: memberOf(invoked) });
  for (const [whole, called, property = ''] of text.matchAll(KOTLIN_RESULT)) {
    const name = called ?? `get${property.charAt(0).toUpperCase()}${property.slice(1)}`;
    found.set(whole, { returnedBy: { className: '', name } });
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
