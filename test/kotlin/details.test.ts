import { describe, expect, it } from 'vitest';
import { resolveAll } from './check';

const PATHS = { 'shop/Paths.java': 'package shop; public class Paths { public static final String API = "/api"; }' };
const detailsOf = (text: string) => resolveAll({ 'shop/Sample.kt': `package shop\n${text}`, ...PATHS })[0]!.details;

describe('the details of Kotlin', () => {
  it('has annotations with their constants folded across languages', () => {
    const [type] = detailsOf(`
      import web.Mapping
      const val ORDERS = "\${Paths.API}/orders"
      @Mapping(ORDERS + "/{id}", method = [Verb.GET], of = Order::class, nested = Part(-1))
      class Orders(@field:Value("\\\${limit}") val limit: Int) : Base<Order>() {
        @Mapping(path = arrayOf(SHOW)) fun show(@Path id: Long?): String = if (id == null) "list" else SHOW
        companion object { const val SHOW = "show" }
      }
      class Order`).types;
    expect(type).toMatchObject({
      name: 'Orders',
      annotations: [
        {
          type: { name: 'web.Mapping' },
          arguments: {
            value: '/api/orders/{id}',
            method: [{ kind: 'name', name: 'Verb.GET' }],
            of: { kind: 'class', type: { name: 'shop.Order' } },
            nested: { kind: 'annotation', annotation: { arguments: { value: -1 } } },
          },
        },
      ],
      supertypes: [{ name: 'Base', arguments: [{ name: 'shop.Order' }] }],
      fields: [{ name: 'limit', isFinal: true, annotations: [{ arguments: { value: '${limit}' } }] }],
    });
    expect(type!.methods[1]).toMatchObject({
      key: 'Orders.show(Long)',
      annotations: [{ arguments: { path: ['show'] } }],
      parameters: [{ name: 'id', type: { name: 'java.lang.Long' }, annotations: [{ type: { name: 'Path' } }] }],
      returnedValues: [{ value: 'list' }, { value: 'show' }],
    });
  });

  it("lets Java fold a companion's constant", () => {
    const [java] = resolveAll({
      'Orders.java': '@Mapping(Routes.ORDERS) class Orders {}',
      'Routes.kt': 'class Routes { companion object { const val API = "/api"; const val ORDERS = "$API/orders" } }',
    });
    expect(java!.details.types[0]!.annotations[0]!.arguments).toEqual({ value: '/api/orders' });
  });

  it('notes calls with those around them, and the types and targets of their arguments', () => {
    const { notedCalls } = detailsOf(`
      class Placed(val id: Int)
      fun show() {}
      fun routes(events: Events, cache: Map<String, Int>) {
        route(Paths.API) {
          get("/b") { events.publishEvent(Placed(cache.get("key")!!)) }
        }
        route().GET("/c", ::show)
      }`);
    expect(notedCalls).toMatchObject([
      {
        name: 'route',
        place: 'SampleKt.routes(Events,Map)',
        arguments: [{ value: '/api' }, { lambda: { startLine: 6, endLine: 8 } }],
      },
      { name: 'get', enclosing: 0, line: 7, arguments: [{ value: '/b' }, {}] },
      {
        name: 'publishEvent',
        enclosing: 1,
        receiver: { name: 'Events' },
        arguments: [{ type: { name: 'shop.Placed' } }],
      },
      { name: 'route', enclosing: undefined },
      { name: 'GET', chainedOn: 3, arguments: [{ value: '/c' }, { method: { key: 'SampleKt.show()' } }] },
    ]);
  });

  it("notes the names of Android's resources, but not the platform's", () => {
    const text = 'import app.R as AppR\nfun f() = show(R.string.a, app.R.layout.b, AppR.string.c, android.R.string.ok)';
    expect(detailsOf(text).notedNames.map(({ name }) => name)).toEqual(['R.string.a', 'R.layout.b', 'R.string.c']);
  });
});
