import { expect, test } from 'vitest';
import { resolveAll, type Sources } from './check';

const detailsOf = (sources: Sources) => resolveAll(sources)[0].details;

test('annotations keep their arguments, with constants folded across files', () => {
  const { types } = detailsOf({
    'web/Orders.java': `package web;
      import org.spring.Mapping;
      import static api.Routes.ROOT;
      import api.*;
      @Mapping(ROOT + "/orders")
      class Orders extends Base<Order, Long> {
        static final String ID = "/{id}";
        @Override
        @Mapping(path = {ID + '/' + Routes.VERSION, Lib.PATH + "/x"}, method = Verb.GET, on = Order.class,
                 retry = @Retry(times = 0x1_0, wait = -2.5f), open = true)
        String show(@Param("id") java.util.List<? extends Order> ids, int... rest) {
          Runnable other = () -> { return "inner"; };
          return rest == null ? "orders" + ID : load();
        }
      }`,
    'api/Routes.java': 'package api; public interface Routes { int VERSION = 1 + 1; String ROOT = "/v" + VERSION; }',
    'api/Order.java': 'package api; public class Order {}',
  });
  const order = { name: 'api.Order', reference: { file: 'api/Order.java', key: 'Order' } };
  const mapping = { name: 'org.spring.Mapping' };
  expect(types).toEqual([
    {
      name: 'Orders',
      annotations: [{ type: mapping, arguments: { value: '/v2/orders' }, line: 5 }],
      supertypes: [{ name: 'Base', arguments: [order, { name: 'java.lang.Long' }] }],
      fields: [
        {
          name: 'ID',
          type: { name: 'java.lang.String' },
          annotations: [],
          line: 7,
          isStatic: true,
          isFinal: true,
          value: '/{id}',
        },
      ],
      methods: [
        {
          key: 'Orders.show(List,int[])',
          annotations: [
            {
              type: mapping,
              line: 9,
              arguments: {
                path: ['/{id}/2', { kind: 'sum', parts: [{ kind: 'name', name: 'Lib.PATH' }, '/x'] }],
                method: { kind: 'name', name: 'Verb.GET' },
                on: { kind: 'class', type: order },
                retry: {
                  kind: 'annotation',
                  annotation: { type: { name: 'Retry' }, arguments: { times: 16, wait: -2.5 }, line: 10 },
                },
                open: true,
              },
            },
          ],
          parameters: [
            {
              name: 'ids',
              type: { name: 'java.util.List', arguments: [order] },
              annotations: [{ type: { name: 'Param' }, arguments: { value: 'id' }, line: 11 }],
            },
            { name: 'rest', type: { name: '[]', arguments: [{ name: 'int' }] }, annotations: [] },
          ],
          returns: { name: 'java.lang.String' },
          returnedValues: [{ value: 'orders/{id}', line: 13 }],
        },
      ],
    },
  ]);
});

test('annotation types, records and enums are detailed, and plain classes are not', () => {
  const { types } = detailsOf(`
    @interface Route { @AliasFor("path") String[] value() default {"/"}; int order(); }
    @Route record Item(@NotEmpty String sku) {}
    @Route enum Fault { LOST(404, "lost") }
    class Plain implements Runnable { @Override public void run() {} }`);
  expect(types.map(({ name }) => name)).toEqual(['Route', 'Item', 'Fault']);
  const [route, item, fault] = types;
  expect(route.methods.map(({ defaultValue }) => defaultValue)).toEqual([['/'], undefined]);
  expect(item.annotations[0].type.reference).toEqual({ file: 'Sample.java', key: 'Route' });
  expect(item.fields).toMatchObject([{ name: 'sku', annotations: [{ type: { name: 'NotEmpty' } }] }]);
  expect(fault.fields).toMatchObject([{ name: 'LOST', value: [404, 'lost'] }]);
});

test('constants that form a circle, or double at each step, fold to no text', () => {
  const doubling = Array.from({ length: 60 }, (_, n) => `String D${n + 1} = D${n} + D${n};`).join(' ');
  const [{ annotations }] = detailsOf(`
    @Tag(circle = K.A, huge = K.D60) class Tagged {}
    interface K { String A = B; String B = A; String D0 = "x"; ${doubling} }`).types;
  expect(annotations[0].arguments.circle).toEqual({ kind: 'unknown' });
  expect(JSON.stringify(annotations).length).toBeLessThan(10_000);
});

test('noted calls tell their receivers, their arguments and how they nest', () => {
  const { notedCalls } = detailsOf(`
    class Placed {}
    class Routes {
      static final String TOPIC = "orders";
      Bus bus;
      void show() {}
      void wire(Map<String, String> names) {
        route().other().GET("/a", this::show).GET("/b", request ->
          bus.publishEvent(new Placed()));
        bus.send(TOPIC + ".v1");
        names.get("x");
      }
      Object view(String TOPIC) { page.render(TOPIC); return new ModelAndView("cart"); }
    }`);
  expect(notedCalls.map(({ name, line, chainedOn, enclosing }) => [name, line, chainedOn, enclosing])).toEqual([
    ['route', 8, undefined, undefined],
    ['GET', 8, 0, undefined],
    ['GET', 8, 1, undefined],
    ['publishEvent', 9, undefined, 2],
    ['send', 10, undefined, undefined],
    ['ModelAndView', 13, undefined, undefined],
  ]);
  expect(notedCalls.slice(1, 5)).toMatchObject([
    { place: 'Routes.wire(Map)', arguments: [{ value: '/a' }, { method: { key: 'Routes.show()' } }] },
    { arguments: [{ value: '/b' }, { lambda: { startLine: 8, endLine: 9 } }] },
    { receiver: { name: 'Bus' }, arguments: [{ type: { reference: { key: 'Placed' } } }] },
    { arguments: [{ value: 'orders.v1' }] },
  ]);
});

test('a noted name or a placing annotation makes a field a place', () => {
  const [{ details, outline, fieldAccesses }] = resolveAll(`class Screen {
    static final int TITLE = R.string.title;
    @Value("size")
    int size;
    void open() { show(com.shop.R.layout.cart, FOOR.string.no, R.id.list); }
  }`);
  expect(details.notedNames).toEqual([
    { name: 'R.string.title', place: 'Screen.TITLE', line: 2 },
    { name: 'R.layout.cart', place: 'Screen.open()', line: 5 },
  ]);
  expect(outline.methods[1]).toMatchObject({ key: 'Screen.size', startLine: 3, nameLine: 4 });
  expect(fieldAccesses).toContainEqual(expect.objectContaining({ from: 'Screen.size', kind: 'writes' }));
});
