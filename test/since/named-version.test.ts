import { expect, test } from 'vitest';
import { tagFitting, versionsThatWorked } from '../../src/engine/attachments/since/named-version';

const TAGS = ['v1.8.0', 'v2.2', 'v2.3.0-rc1', 'v2.3.0', 'v2.3.1', 'v2.4.0', 'SHOP_0_9', 'release/shop-2.10.Final'];

test.each([
  ['Worked in 2.3, broken in 2.4', 'v2.3.0'],
  ['broken in 2.4 but fine in v2.3.1.', 'v2.3.1'],
  ['Works with 2.3 and fails with 2.4', 'v2.3.0'],
  ['After upgrading shop from 2.3 to 2.4 totals are wrong', 'v2.3.0'],
  ['With Shop 2.3.0-RC1 everything worked', 'v2.3.0-rc1'],
  ['Last good version: 0.9', 'SHOP_0_9'],
  ['It worked in 2.2. 2.10 is still working too.', 'release/shop-2.10.Final'],
  ['Downgrading to 2.2 helps', 'v2.2'],
  ['It does not work in 2.4', undefined],
  ["2.4 doesn't work", undefined],
  ['It stopped working in 2.4', undefined],
  ['This should work on 2.3', undefined],
  ['After upgrading from 2.x to 2.4 it fails', undefined],
  ['It works on Java 1.8', undefined],
  ['Worked with Spring Boot 2.3', undefined],
  ['It worked in 2.5', undefined],
  ['The upgrade response from Shop 2.3 has a wrong header', undefined],
  ['In /opt/apps/shop-2.3 it works', undefined],
  ['Version: 2.4', undefined],
])('"%s" names %s', (report, tag) => {
  expect(tagFitting(versionsThatWorked(report), TAGS, ['shop'])).toBe(tag);
});
