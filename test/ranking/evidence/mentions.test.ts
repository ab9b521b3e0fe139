import { beforeAll, describe, expect, test } from 'vitest';
import type { Codebase } from '../../../src/codebase/codebase';
import { indexInline } from '../../support/codebase';
import { evidenceOf } from './evidence-of';

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexInline({
    'core/src/shop/Store.java': 'package shop; interface Store { Object find(String key); }',
    'core/src/shop/Base.java': 'package shop; abstract class Base implements Store { void flushAll() {} }',
    'core/src/shop/DiskStore.java': `package shop;
      class DiskStore extends Base {
        static final int MAX_FILES = 3;
        DiskStore() {}
        public Object find(String key) {
          return null;
        }
        /** Finds by number. */
        Object find(int id) { return null; }
        void closeAll() {}
      }`,
    'core/src/shop/Till.java': 'package shop; class Till { void closeAll() {} int max() { return 1; } }',
    'web/src/web/Till.java': 'package web; class Till { void open() {} }',
  });
});

describe('named methods', () => {
  test.each([
    ['Till.closeAll fails', ['qualified Till.closeAll() of 1']],
    ['DiskStore.flushAll fails', ['inherited Base.flushAll() of 1']],
    [
      'shop.Store#find fails',
      [
        'qualified Store.find(String) of 1',
        'override DiskStore.find(String) of 2',
        'override DiskStore.find(int) of 2',
      ],
    ],
    [
      'var disk = new DiskStore();\ndisk.closeAll();',
      ['qualified DiskStore.<init>() of 1', 'qualified DiskStore.closeAll() of 1'],
    ],
    ['In DiskStore, closeAll() fails', ['with-class DiskStore.closeAll() of 1', 'call Till.closeAll() of 2']],
    ['flushAll fails', ['word Base.flushAll() of 1']],
    ['Math.max(1, 2) fails', []],
    ['org.other.Till.closeAll fails', []],
    ['I cannot find or open it', []],
  ])('%j', async (body, named) => {
    const { namedMethods } = await evidenceOf(`Broken\n\n${body}`, codebase);
    expect(namedMethods.map(({ how, method, ambiguity }) => `${how} ${method.outline.key} of ${ambiguity}`)).toEqual(
      named,
    );
  });
});

describe('named types', () => {
  test.each([
    ['The Till fails', ['name shop.Till of 2 plain', 'name web.Till of 2 plain']],
    ['com.shop.Till fails', []],
    ['`Till` fails', ['name shop.Till of 2', 'name web.Till of 2']],
    ['MAX_FILES is ignored', ['constant shop.DiskStore of 1']],
    ['https://example.com/blob/main/web/src/web/Till.java', ['file web.Till of 1']],
    ['09:14:02 WARN s.DiskStore - full', ['logger shop.DiskStore of 1']],
  ])('%j', async (body, named) => {
    const { namedTypes } = await evidenceOf(`Broken\n\n${body}`, codebase);
    expect(
      namedTypes.map(
        (type) =>
          `${type.how} ${type.file.packageName}.${type.typeName} of ${type.ambiguity}${type.isPlainWord ? ' plain' : ''}`,
      ),
    ).toEqual(named);
  });
});

describe('links', () => {
  test.each([
    ['DiskStore.java:6', ['DiskStore.find(String):6']],
    [
      'https://example.com/blob/1/moved/shop/DiskStore.java#L6-L9',
      ['DiskStore.find(String):6', 'DiskStore.find(int):9'],
    ],
    ['DiskStore.java:8', ['DiskStore.find(int):9']],
    ['C:\\work\\web\\src\\web\\Till.java:1', ['Till.open():1']],
    ['https://example.com/blob/1/src/other/DiskStore.java#L6', []],
    ['DiskStore.java:600', []],
  ])('%j', async (body, linked) => {
    const { links } = await evidenceOf(`Broken\n\n${body}`, codebase);
    expect(links.map(({ method, line }) => `${method.outline.key}:${line}`)).toEqual(linked);
  });
});

test("null from an interface's method points to its implementations too", async () => {
  const text = 'Cannot invoke "Object.toString()" because the return value of "shop.Store.find(String)" is null';
  const { nullReturners } = await evidenceOf(text, codebase);
  expect(nullReturners.map(({ outline }) => outline.key)).toEqual(['Store.find(String)', 'DiskStore.find(String)']);
});

test("a method of one package's interface does not credit the implementers of its namesake", async () => {
  const handlers = await indexInline({
    'com/shop/Handler.java': 'package com.shop; public interface Handler { void process(); }',
    'com/mail/Handler.java': 'package com.mail; public interface Handler { void process(); }',
    'com/app/Orders.java': 'package com.app; class Orders implements com.shop.Handler { public void process() {} }',
    'com/app/Inbox.java': 'package com.app; class Inbox implements com.mail.Handler { public void process() {} }',
  });
  const { namedMethods } = await evidenceOf('com.shop.Handler.process hangs', handlers);
  expect(namedMethods.map(({ method, how }) => `${how} ${method.file}`)).toEqual([
    'qualified com/shop/Handler.java',
    'override com/app/Orders.java',
  ]);
});
