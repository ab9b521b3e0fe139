import fc from 'fast-check';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { RequestMatcher } from '../../src/frameworks/routes/match-request';
import { indexFolder } from '../support/codebase';
import { installDirectory } from '../support/paths';
import { indexApplication } from './application';

function handlers({ application }: Codebase, request: string) {
  const [verb, path] = request.includes(' ') ? request.split(' ') : [undefined, request];
  const matches = application.handlersOf({ verb, path });
  return matches.map(({ route, fit }) => route.place.name + (fit === 'exact' ? '' : `, ${fit}`)).join(' and ');
}

// The benchmark starts this application and checks all its routes. These are one of each form.
describe('the application with every form', () => {
  let codebase: Codebase;
  beforeAll(async () => void (codebase = await indexFolder(join(installDirectory, 'bench/frameworks/app'))));

  test.each([
    ['GET /base/api/v2/orders', 'Orders.list'],
    ['GET /api/v2/orders/', 'Orders.slash'],
    ['/api/v2/orders/42', 'Orders.show'],
    ['get /api/v2/orders/{id}', 'Orders.show'],
    ['HEAD /api/v2/orders/open;jsessionid=1', 'Orders.open'],
    ['GET http://shop.example:8080/base/api/v2/orders?draft#top', 'Orders.drafts'],
    ['GET /api/v2/orders?kind=gift', 'Orders.gifts'],
    ['PUT /api/v2/orders/42/ping', 'Orders.anyVerb'],
    ['POST /api/v2/orders/42/ping', 'Orders.oneVerb'],
    ['DELETE /api/v2/orders', 'Orders.list, other verb and Orders.create, other verb'],
    ['POST /gateway/shop/api/v2/orders', 'Orders.create, unknown prefix'],
    ['GET /nowhere/at/all', ''],
    ['GET /documents/2024', 'Files.byYear'],
    ['GET /files/a.png', 'Files.withEnding'],
    ['GET /files/tree/a/b', 'Files.tree'],
    ['GET /files/tree/raw/a/%zz', 'Files.raw'],
    ['GET /configured/reports/daily', 'Configured.daily'],
    ['GET /fallback/1', 'Configured.fallback'],
    ['GET /invoices/7', 'Invoices.find'],
    ['POST /customers/save', 'Customers.save'],
    ['GET /suppliers/all', 'Crud.all'],
    ['PATCH /suppliers/1/approve', 'Suppliers.approve'],
    ['DELETE /rates/cache', 'Rates.forget'],
    ['GET /elsewhere/status', ''],
    ['POST /exports/a/b', 'ServletForms.Export.doPost'],
    ['PUT /old/list.do', 'ServletForms.Legacy.service'],
    ['GET /probe', 'ServletForms.Probe.doGet'],
    ['DELETE /carts/1', 'ServletForms.empty'],
    ['PUT /parcels/1/events/2', 'ReactiveForms.record'],
    ['GET /drivers/1', 'ReactiveForms.show'],
    ['GET /depots/north', 'ReactiveForms.depots'],
    ['GET /base/rest/books/12', 'JerseyForms.Books.byNumber'],
    ['PUT /rest/books/covers/a/b', 'JerseyForms.Books.cover'],
    ['DELETE /rest/books/1/reviews/2', 'JerseyForms.Reviews.remove'],
    ['POST /rest/loans/1/renew', 'JerseyForms.Loans.renew'],
    ['GET /api/tickets/1/comments', 'Tickets.notes'],
    ['PUT /api/tickets/1/owner', 'Tickets.assign'],
    ['GET /credit-notes/1', 'CreditNotes.find'],
    ['POST /trains/1/delay', 'KotlinRouters.trains'],
    ['GET /stations/north', 'KotlinRouters.station'],
    ['GET /weather', 'KtorFormsKt.garden'],
    ['POST /garden/water', 'KtorFormsKt.garden'],
    ['GET /garden/plants/7', 'KtorFormsKt.plants'],
  ])('%s', (request, expected) => {
    expect(handlers(codebase, request)).toBe(expected);
  });
});

test('a port or a name tells services with the same route apart', async () => {
  const service = (name: string, port: number) => ({
    [`${name}/src/main/resources/application.yml`]: `spring.application.name: ${name}\nserver.port: \${PORT:${port}}`,
    [`${name}/src/main/java/Api.java`]: `@RestController class Api { @GetMapping("/items") void ${name}() {} }`,
  });
  const codebase = await indexApplication({ ...service('admin', 8080), ...service('portal', 8085) });
  expect(handlers(codebase, 'GET /items')).toBe('Api.admin and Api.portal');
  expect(handlers(codebase, 'GET http://localhost:8085/items')).toBe('Api.portal');
  expect(handlers(codebase, 'GET /admin/items')).toBe('Api.admin, unknown prefix');
});

test('web.xml and configurers give routes and prefixes, and tests and clients give none', async () => {
  const mapped = (name: string, type: string, pattern: string) => `
    <servlet><servlet-name>${name}</servlet-name><servlet-class>${type}</servlet-class></servlet>
    <servlet-mapping><servlet-name>${name}</servlet-name><url-pattern>${pattern}</url-pattern></servlet-mapping>`;
  const { application } = await indexApplication({
    'src/main/webapp/WEB-INF/web.xml': `<web-app>${mapped('a', 'shop.Export', '*.csv')}${mapped('b', 'web.DispatcherServlet', '/app/*')}</web-app>`,
    'Web.java': `class Export extends HttpServlet { void doGet() {} }
      @Controller @RequestMapping(Library.ROOT) class Home { @GetMapping("/home") void show() {} }
      class Setup { void views() { registry.addViewController("/login"); paths.addPathPrefix("/v1", null); } }
      interface Retrofit { @GET("/remote") void fetch(@Path("id") int id); }`,
    'Cache.kt': 'fun load(cache: Cache) { cache.get("key") { 1 }; post { } }',
    'src/test/java/Fake.java': '@RestController class Fake { @GetMapping("/fake") void get() {} }',
  });
  expect(application.routes.map(({ verb, pattern, contextPaths }) => `${verb} ${pattern} ${contextPaths}`)).toEqual([
    'GET /**/*.csv ',
    'GET /login /app,/v1',
    'GET /{*unknown}/home /app,/v1',
  ]);
});

test('no pattern and no path makes the matcher throw, and a fixed path finds itself', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab/{}:*?.\\()[]<>+%;'.split(''), '(?<n>a)', '{x:'),
    maxLength: 12,
  });
  const property = fc.property(text, text, (pattern, path) => {
    const routes = [pattern, '/fixed/path'].map((pattern) => ({
      pattern,
      verb: 'GET',
      contextPaths: [],
      service: [],
      parameters: [],
    }));
    const matcher = new RequestMatcher(routes);
    expect(matcher.match({ path }).length).toBeLessThanOrEqual(2);
    expect(matcher.match({ path: '/fixed/path' }).map(({ route }) => route.pattern)).toEqual(['/fixed/path']);
  });
  fc.assert(property, { seed: 12, numRuns: 1000 });
});
