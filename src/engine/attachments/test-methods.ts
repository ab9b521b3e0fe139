import type { IndexedFile, IndexedMethod } from '../../codebase/codebase';

const TEST_ANNOTATION = /@(?:\w+\.)*(?:\w*Test\w*|Theory|Property)\b/;

/** Those with a test's annotation, and in a test's folder those that JUnit 3 finds by their name. */
export function testsIn({ methods, isTest }: IndexedFile, text: string): IndexedMethod[] {
  return methods.filter(({ outline }) => {
    const { kind, hasBody, enclosing, visibility, simpleName, parameterTypes, start, end } = outline;
    if (kind !== 'method' || !hasBody || enclosing !== undefined || visibility === 'private') return false;
    const heading = text.slice(start, end).split('\n', outline.nameLine - outline.startLine + 1);
    const isAnnotated = TEST_ANNOTATION.test(heading.join(' ').replace(/@\w*ForTest\w*|@TestOnly/g, ''));
    return isAnnotated || (isTest && simpleName.startsWith('test') && parameterTypes.length === 0);
  });
}
