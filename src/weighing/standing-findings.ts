import type { Finding, Inquiry, Investigation } from '../protocol/investigation';
import { standingOf } from './conclusion';

/** The inquiries whose finished test blames a method that is not ruled out. */
export function findingsThatStand({ inquiries, ruledOut }: Investigation): (Inquiry & { finding: Finding })[] {
  return inquiries.filter(
    (inquiry): inquiry is Inquiry & { finding: Finding } =>
      inquiry.finding !== undefined &&
      ['confirmed', 'elsewhere'].includes(standingOf(inquiry)) &&
      !ruledOut.includes(inquiry.finding.blamed),
  );
}
