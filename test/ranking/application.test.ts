import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { viaPhrase } from '../../src/protocol/edge-kinds';
import { indexApplication } from '../frameworks/application';
import { indexFolder } from '../support/codebase';
import { installDirectory } from '../support/paths';
import { rank } from './rank';

const storefront = join(installDirectory, 'example/storefront');
const example = await indexFolder(storefront);
const shop = await indexApplication({
  'Pages.java': `@Controller class Pages {
    @Value("\${shop.page-size}") int size;
    @GetMapping("/cart") String cart() { return "cart"; }
    int pages(int all) { return all / size; }
    void pay() { throw new Refusal(Code.EMPTY); }
    void greet(MessageSource texts) { texts.getMessage("greeting"); }
  }`,
  'Code.java': 'enum Code { EMPTY("There is nothing left to pay for"); Code(String text) {} }',
  'Till.java': '@Service class Till { Till(Drawer drawer) { drawer.open(); } }',
  'Drawer.java': '@Service class Drawer { Drawer() { open(); } void open() {} }',
  'Desk.java': `@Service class Desk {
    static final Logger LOG = Logger.get();
    @Autowired Till till;
    void answer(Response response) { response.setContentType("application/json"); }
  }`,
  'application-dev.yml': 'mail:\n\thost: a\n',
  'Coupons.java': `interface Coupons {
    /** 批量删除优惠券 */
    void deleteCoupons();
    /** 查询会员积分 */
    int memberPoints();
  }`,
  'Store.java': `class Store implements Coupons {
    public void deleteCoupons() { System.gc(); System.gc(); }
    public int memberPoints() { System.gc(); return 1; }
    void mergeCustomers() { System.gc(); System.gc(); }
    void printInvoice() { System.gc(); System.gc(); }
  }`,
  'application.yml': 'server:\n  port: 80\nshop:\n  page-size: 0\n',
  'messages.properties': 'greeting=Good morning, {0}\nempty=Your cart is empty\nbill=Print invoice\n',
  'messages_de.properties':
    'greeting=Einen schönen guten Morgen, {0}\nempty=Ihr Warenkorb ist leer\nbill=Rechnung drucken\n',
  'templates/cart.html': '<html xmlns:th="th">\n<p th:text="${a.b}"></p>\n<p th:text="#{empty}"></p>\n</html>',
  'src/main/res/values-fr/strings.xml': '<resources><string name="buy">Acheter maintenant</string></resources>',
  'src/main/res/layout/offer.xml':
    '<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android">\n<Button\n android:text="@string/buy"/>\n</LinearLayout>',
  'db/users.sql': "grant all on shop.* to clerk identified by 'secret';",
  'static/i18n/en.json': '{ "menu": { "first": "Merge customers" } }',
  'static/i18n/ru.json': '{ "menu": { "first": "Объединить клиентов" } }',
  'db/migration/V1__start.sql':
    'create table a (id int);\n\ncreate table sale (\n code int,\n constraint uk_code unique (code));',
});

test('the example’s request leads from its handler to the faulty statement', async () => {
  const ranking = await rank(example, readFileSync(`${storefront}-report.txt`, 'utf8'));
  expect(ranking.evidence.parts).toMatchObject([
    { kind: 'request', text: 'POST /shop/orders/42/cancel', name: 'OrderController.cancel' },
  ]);
  const statement = (await ranking.top(3)).find(({ id }) => id.endsWith('xml#StockMapper.release'));
  expect(statement.reasons).toContain('is reached by POST /shop/orders/42/cancel');
  expect(statement.chain.map((step) => `${step.via ? viaPhrase(step) : 'from'} ${step.name}`)).toEqual([
    'from OrderController.cancel',
    'calls OrderService.cancel',
    'publishes OrderCancelled to Reservations.onCancelled',
    'calls StockMapper.release',
    'runs the SQL of StockMapper.release',
  ]);
});

test.each([
  ['GET /orders/7 returns 500', 'OrderController.show', 'handles GET /orders/7'],
  ['GET /orders/7/ship gives 405', 'OrderController.ship', 'handles the path of GET /orders/7/ship, but for POST'],
  ['### The error may involve x.StockMapper.release-Inline', 'StockMapper.release', /names its statement/],
])('%s', async (text, name, reason) => {
  const ranking = await rank(example, text);
  const [first] = await ranking.top(1);
  expect([first.name, ranking.match]).toEqual([name, 'good']);
  expect(first.reasons[0]).toMatch(reason);
});

test.each([
  ['It says "Ihr Warenkorb ist leer" after I add a thing', 'cart.html', 'shows this message', undefined],
  ['"Acheter maintenant" does nothing', 'offer.xml', 'shows this message', undefined],
  ['At night: Einen schönen guten Morgen, Anna', 'Pages.greet', 'shows this message', undefined],
  ['I get "There is nothing left to pay for"', 'Pages.pay', 'writes this message', undefined],
  ["No message found under code 'greeting' for locale 'fr'", 'Pages.greet', 'uses the text greeting', [6]],
  ["check the right syntax to use near 'IDENTIFIED BY 'x'' at line 1", 'users.setup', 'database stopped', [1]],
  ['Exception evaluating SpringEL expression (template: "cart" - line 2, col 4)', 'cart.html', 'line 2', [2]],
  ['InflateException: Binary XML file line #2 in shop:layout/offer', 'offer.xml', 'line 2', [2]],
  ["Duplicate entry '1' for key 'sale.uk_code'", 'V1__start.sql', 'defines the constraint sale.uk_code', [5]],
  ["Error creating bean with name 'till': Error creating bean with name 'drawer'", 'Drawer.<init>', 'drawer', [1]],
  ["Error creating bean with name 'desk': Unsatisfied dependency", 'Desk.till', 'the bean desk', [3]],
  [
    "found character '\\t(TAB)' that cannot start any token\n in 'reader', line 2, column 1:",
    'application-dev.yml',
    'not well-formed',
    [2],
  ],
])('%s', async (text, place, reason, lines) => {
  const [first] = await (await rank(shop, text)).top(1);
  expect(first.id).toContain(place);
  expect(first.reasons.join()).toContain(reason);
  expect(first.lines).toEqual(lines);
});

test.each([
  [
    'a proxy’s frame',
    `a.DataAccessException: timeout
      at jdk.proxy2.$Proxy91.release(Unknown Source)
      at com.example.storefront.stock.Reservations.onCancelled(Reservations.kt:17)`,
    'is on the stack trace',
  ],
  ['the name of a mapper’s method', 'StockMapper.release() is slow', 'the report names'],
])('%s stands for its statement', async (_, text, where) => {
  const statement = (await (await rank(example, text)).top(2)).find(({ kind }) => kind === 'statement');
  expect(statement.reasons).toContain(`carries out StockMapper.release, which ${where}`);
});

test('SQL in the message of a trace that was cut short puts its statement before the top frame', async () => {
  const text = `a.BadSqlGrammarException: ### SQL: update stock set reserved = reserved - ? where sku = ?
    at com.example.storefront.stock.Reservations.onCancelled(Reservations.kt:17)`;
  const [first] = await (await rank(example, text)).top(1);
  expect(first.id).toMatch(/xml#StockMapper.release$/);
  expect(first.reasons).toContain('is run by the top frame of the stack trace');
});

test('the headers of a request do not point to the code that writes such headers', async () => {
  const ranking = await rank(shop, "curl -H 'Content-Type: application/json' localhost:80/cart\nThe total is wrong");
  expect(ranking.evidence.messages).toEqual([]);
  expect((await ranking.top(1))[0].name).toBe('Pages.cart');
});

test('an error response whose path has no route is said to be so', async () => {
  const { warnings } = await rank(shop, '{"status":500,"error":"Internal Server Error","path":"/stock/7"}');
  expect(warnings[0]).toMatch(/^No route in this workspace takes \/stock\/7\./);
});

test('a trace of a framework that names a template’s line is not called a stranger', async () => {
  const text = 'org.other.ViewException: (template: "cart" - line 2, col 4)\n\tat org.other.View.show(View.java:9)';
  expect((await rank(shop, text)).warnings).toEqual([]);
});

test('a reason quotes Chinese in whole words', async () => {
  const suspects = await (await rank(shop, '删除以后优惠券还在')).top(2);
  expect(suspects.flatMap(({ reasons }) => reasons).join()).toContain('"优惠券"');
});

test('a handler whose route is generated is guessed from its name', async () => {
  const codebase = await indexApplication({
    'Owners.java': `@RestController class Owners implements OwnersApi {
      public Object listOwners() { return all(); }
      public Object addOwner(Object owner) { return all(); }
      public Object addPetToOwner(int id, Object pet) { return all(); }
      public Object deleteOwner(int id) { return all(); }
      private Object all() { return null; }
    }`,
  });
  const guess = async (text: string) => (await rank(codebase, text)).evidence.parts?.map(({ name }) => name);
  expect(await guess('POST /api/owners/3/pets fails')).toEqual(['Owners.addPetToOwner']);
  expect(await guess('POST /api/owners fails')).toEqual(['Owners.addOwner']);
  expect(await guess('DELETE /api/owners/3 fails')).toEqual(['Owners.deleteOwner']);
  expect(await guess('GET /api/invoices fails')).toBeUndefined();
});

test('a violated constraint points to the code that saves its entity', async () => {
  const codebase = await indexApplication({
    'Sale.java': '@Entity @Table(name = "sales") class Sale { Sale() {} }',
    'Sales.java': 'interface Sales extends JpaRepository<Sale, Long> {}',
    'Till.java':
      'class Till { Sales sales; void ring(Sale sale) { sales.save(sale); } void idle() { sales.findAll(); } }',
    'schema.sql': 'create table sales (code int, constraint uk_code unique (code));',
  });
  const { parts } = (await rank(codebase, "Duplicate entry '1' for key 'uk_code'")).evidence;
  expect(parts.map(({ name }) => name).sort()).toEqual(['Till.ring', 'schema.sales']);
});

test('SQL finds the statement with the fewest other names, and a generated one its caller', async () => {
  const codebase = await indexApplication({
    'Sales.java': 'interface Sales { void wide(); void narrow(); void insert(); }',
    'Till.java': 'class Till { Sales sales; void ring() { sales.insert(); } void idle() { sales.wide(); } }',
    'mappers/Sales.xml': `<mapper namespace="shop.Sales">
      <select id="wide">select code, total, note from sale where code = #{code} and total > 0</select>
      <select id="narrow">select code, total from sale where code = #{code}</select>
      <insert id="insert"><!-- @mbg.generated -->insert into sale (code) values (#{code})</insert>
    </mapper>`,
  });
  const pointedAt = async (text: string) => (await rank(codebase, text)).evidence.parts.map(({ name }) => name);
  expect(await pointedAt('### SQL: select code, total from sale where code = ?')).toEqual(['Sales.narrow']);
  expect(await pointedAt('### The error may involve shop.Sales.insert-Inline')).toEqual(['Till.ring']);
});

test('an environment variable leads to where it is set, bound and read', async () => {
  const suspects = await (await rank(shop, 'SHOP_PAGESIZE has no effect')).top(3);
  expect(suspects.map(({ reasons }) => reasons[0]).sort()).toEqual([
    'sets SHOP_PAGESIZE',
    'takes the setting SHOP_PAGESIZE',
    'uses the value of SHOP_PAGESIZE',
  ]);
});

test.each([
  ['删除以后优惠券还在', 'Store.deleteCoupons'],
  ['会员的积分不对', 'Store.memberPoints'],
  ['Кнопка «Объединить клиентов» не работает', 'Store.mergeCustomers'],
  ['Beim Drucken fehlt die Rechnung', 'Store.printInvoice'],
])('the project’s comments and translations put %s into English', async (text, name) => {
  // An interface's method has the comment, and may lead its implementation.
  const suspects = await (await rank(shop, text)).top(2);
  expect(suspects.find((suspect) => suspect.name.startsWith('Store.')).name).toBe(name);
});

test('names that the application does not have point nowhere', async () => {
  const { evidence } = await rank(shop, "GET /basket fails in /home/me/cart with a.b set: Table 'carts' doesn't exist");
  expect(evidence.parts).toBeUndefined();
});
