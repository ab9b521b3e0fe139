import { expect, test } from 'vitest';
import { namesInSql } from '../../src/frameworks/sql/sql-names';
import { SAMPLES } from '../resources/samples';
import { indexApplication, namesOf } from './application';

test('a message leads to whatever uses its key', async () => {
  const { application } = await indexApplication({
    ...SAMPLES,
    'Shop.java': `enum Fault { LATE("order.late"), OUT_OF_STOCK(""); Fault(String key) {} }
      class Form {
        @NotBlank(message = "{form.name}") String name;
        @Size(max = 9) String code;
      }
      class Shop {
        void find() { texts.getMessage("order.missing"); }
        void ship() { fail(Fault.LATE); }
        void take() { fail(Fault.OUT_OF_STOCK); }
        void label(String state) { texts.get("state." + state); }
        void draw() { show(R.string.empty, R.array.sizes); }
      }`,
  });
  const users = (key: string) => namesOf(application.usersOfMessage(key));
  expect(application.messages).toContainEqual(expect.objectContaining({ key: 'R.plurals.items', text: '%d article' }));
  expect(users('order.missing')).toEqual(['Shop.find']);
  expect(users('order.late')).toEqual(['Fault.LATE', 'Shop.ship']);
  expect(users('error.out-of-stock')).toEqual(['Shop.take']);
  expect(users('state.open')).toEqual(['Shop.label']);
  expect(users('form.name')).toEqual(['Form.name']);
  expect(users('Size.form.code')).toEqual(['Form.code']);
  expect(users('orders.count')).toEqual(['orders/list :: rows']);
  expect(users('R.string.cart_title')).toEqual(['cart']);
  expect(users('R.string.empty')).toEqual(['Shop.draw']);
  expect(users('R.string.small')).toEqual(['Shop.draw']);
  expect(users('unused')).toEqual([]);
});

test('a setting is found in every spelling, with its bindings and their readers', async () => {
  const { application } = await indexApplication({
    'application.yml': 'shop:\n  mail:\n    max-size: ${MAIL_LIMIT}\n  rates.eur: 1\npool.size: 4',
    'Shop.java': `@ConfigurationProperties(prefix = "shop") class Options {
        final Mail mail = new Mail();
        java.util.Map<String, Integer> rates = new java.util.HashMap<>();
        static class Mail { int maxSize; int getMaxSize() { return maxSize; } }
      }
      class Shop {
        @Value("\${pool.size:1}") int size;
        int hours;
        Shop(@Value("\${opening.hours}") int hours) {}
        int grow() { return size + hours; }
        int send(Options options) { return options.mail.getMaxSize(); }
        void custom() { own.text("pool.size"); }
        @ConditionalOnProperty(prefix = "shop", name = "debug") void debug() { environment.getProperty("shop.level"); }
      }`,
  });
  const told = (name: string) => {
    const setting = application.setting(name);
    const parts =
      setting && [setting.definitions, setting.bindings, setting.readers].map((sites) => namesOf(sites).join(' '));
    return parts && `${setting.key}: ${parts.join(' / ')}`;
  };
  for (const name of ['shop.mail.max-size', 'shop.mail.maxSize', 'SHOP_MAIL_MAXSIZE', 'SHOP_MAIL_MAX_SIZE']) {
    expect(told(name)).toBe('shop.mail.max-size: shop / Options.Mail.getMaxSize / Shop.send');
  }
  expect(told('MAIL_LIMIT')).toBe('MAIL_LIMIT:  / shop Options.Mail.getMaxSize / Shop.send');
  expect(told('shop.rates.usd')).toBe('shop.rates.usd:  / Options.rates / ');
  expect(told('POOL_SIZE')).toBe('pool.size: pool / Shop.size Shop.custom / Shop.grow');
  expect(told('opening.hours')).toBe('opening.hours:  / Shop.<init> / Shop.grow');
  expect(told('shop.debug')).toBe('shop.debug:  / Shop.debug / ');
  expect(told('shop.level')).toBe('shop.level:  / Shop.debug / ');
  expect(told('java.util.Map')).toBeUndefined();
});

test('a bean is found by its name and by its types', async () => {
  const { application } = await indexApplication({
    ...SAMPLES,
    'Shop.java': `interface Store {} @Repository class JDBCStore implements Store { JDBCStore() {} }
      @Service("shop") class Counter { void sell() {} }
      @Configuration class Setup { @Bean(name = {"time", "clock"}) java.time.Clock make() { return null; } }`,
  });
  const makers = (name: string) =>
    application.beans(name).map((bean) => `${bean.name} ${bean.type} ${bean.place.name}`);
  expect(makers('JDBCStore')).toEqual(['JDBCStore JDBCStore JDBCStore.<init>']);
  expect(makers('shop.Store')).toEqual(makers('JDBCStore'));
  expect(makers('shop')).toEqual(['shop Counter Counter.sell']);
  expect(makers('clock')).toEqual(['time Clock Setup.make']);
  expect(makers('java.time.Clock')).toEqual(makers('clock'));
  expect(makers('source')).toEqual(['pool Pool pool']);
  expect(makers('counter')).toEqual([]);
});

test('tables, columns and constraints are found in statements, queries, entities and migrations', async () => {
  const { application } = await indexApplication({
    ...SAMPLES,
    'Shop.java': `@Entity @Table(name = "orders", uniqueConstraints = @UniqueConstraint(name = "UK_CODE")) class Order {
        Order() {}
        @Column(name = "total_cents") long total;
      }
      interface Orders extends JpaRepository<Order, Long> {
        @Query("select o from Order o where o.total > :least") void large();
        void findByTotalLessThan(long most);
      }
      class Dao {
        void count() { jdbc.query("select count(*) " + "from stock where note = ?"); }
        void ask() { show("Select one from orders"); }
      }`,
  });
  const told = (sites) => sites.map(({ place, role }) => `${role} ${place.name}`).sort();
  expect(told(application.table('"PUBLIC"."ORDERS"'))).toEqual([
    'entity Order.<init>',
    'migration V2__orders.orders',
    'migration V2__orders.touch',
    'migration one.1',
    'migration two.add-note',
    'query Orders.findByTotalLessThan',
    'query Orders.large',
    'statement OrderMapper.find',
  ]);
  expect(told(application.column('TOTAL_CENTS', 'orders'))).toEqual([
    'entity Order.total',
    'query Orders.findByTotalLessThan',
    'query Orders.large',
    'statement OrderMapper.columns',
    'statement OrderMapper.find',
    'statement OrderMapper.order',
  ]);
  expect(told(application.column('note', 'stock'))).toEqual(['query Dao.count']);
  expect(told(application.constraint('orders.uk_code'))).toEqual(['entity Order.<init>', 'migration one.1']);
  expect(told(application.constraint('orders_code_key'))).toEqual(['migration one.1']);
  expect(application.column('total_cents').find(({ action }) => action === 'select').line).toBe(12);
  expect(namesOf(application.statements('shop.OrderMapper.find-Inline'))).toEqual(['OrderMapper.find']);
});

test.each([
  ["select a.id, max(b) from x a, y where a.c = 'from z'", 'column id, column b, table x, column a, table y, column c'],
  ['insert into x (a) values (#{b}) on duplicate key update c = 1', 'table x, column a, column c'],
  [
    'alter table x add constraint fk foreign key (a) references y (b)',
    'table x, constraint fk, column a, table y, column b',
  ],
  ['create index if not exists ix on x (a) -- from y', 'constraint ix, table x, column a'],
])('the names in %s', (sql, names) => {
  expect(namesInSql(sql).map(({ kind, name }) => `${kind} ${name}`)).toEqual(names.split(', '));
});

test('a template is found by its view, its path or its name in Android', async () => {
  const { application } = await indexApplication({ ...SAMPLES, 'Shop.java': '' });
  const found = (name: string) => application.templates(name).map(({ name }) => name);
  for (const name of ['orders/list', 'templates/orders/list.html', 'C:\\app\\classes\\templates\\orders\\list.html']) {
    expect(found(name)).toEqual(['orders/list']);
  }
  expect(found('orders/list :: rows')).toEqual(['orders/list :: rows']);
  expect(found('/WEB-INF/jsp/cart.jsp')).toEqual(['WEB-INF/jsp/cart']);
  for (const name of ['R.layout.cart', 'com.shop:layout/cart', 'res/layout-land/cart.xml'])
    expect(found(name)).toEqual(['cart']);
  expect(found('customers/list')).toEqual([]);
});

test('only what a tool wrote, and will write again, is generated', async () => {
  const { application, methods } = await indexApplication({
    'Shop.java': `interface Items { void insert(); void mine(); }
      class Item { int id; int getId() { return id; } int twice() { return id * 2; } }
      class ItemExample { void or() {} class GeneratedCriteria { void andId() {} } }
      @Generated("protoc") class Wire { void write() {} }
      @Generated("org.openapitools") class PetsApiController { void list() {} }
      @Generated class Uncovered { void run() {} }`,
    'src/generated/java/Parser.java': 'class Parser { void parse() {} }',
    'Items.xml':
      '<mapper namespace="shop.Items"><sql id="Example_Where_Clause"/><insert id="insert"/><select id="mine"/></mapper>',
    'Own.xml':
      '<mapper namespace="Own"><insert id="insert"/><select id="all"><!-- @mbg.generated --></select></mapper>',
  });
  expect(methods.filter((method) => application.isGenerated(method)).map(({ name }) => name)).toEqual([
    'Parser.parse',
    'Items.insert',
    'Item.getId',
    'ItemExample.or',
    'ItemExample.GeneratedCriteria.andId',
    'Wire.write',
    'Items.Example_Where_Clause',
    'Items.insert',
    'Own.all',
  ]);
});
