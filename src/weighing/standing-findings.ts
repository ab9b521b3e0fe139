import type { Finding, Inquiry, Investigation } from '../protocol/investigation';
import { standingOf } from './conclusion';

/** The inquiries whose finished test blames a method that is not ruled out. */
export function findingsThatStand({ inquiries, ruledOut }: Investigation): (Inquiry & { finding: Finding })[] {
  return inquiries.flatMap(({ finding, ...inquiry }) => {
    const isBlaming = finding && ['confirmed', 'elsewhere'].includes(standingOf({ ...inquiry, finding }));
    return isBlaming && !ruledOut.includes(finding.blamed) ? [{ ...inquiry, finding }] : [];
  });
}
