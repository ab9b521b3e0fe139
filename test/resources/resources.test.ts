import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RESOURCE_LANGUAGES } from '../../src/languages/resources/resources';
import { indexInline, openIndex } from '../support/codebase';
import { temporaryFolder } from '../support/paths';
import { read } from './read';
import { SAMPLES } from './samples';

const EXPECTED = {
  'OrderMapper.xml': [
    'result map OrderMapper.order 4-6',
    '  4 statement shop.OrderMapper.order = resultMap',
    '  4 uses-statement shop.Base.row',
    '  5 column total_cents',
    '  5 uses-class shop.Money',
    'SQL fragment OrderMapper.columns 7-7',
    '  7 statement shop.OrderMapper.columns = sql',
    '  7 sql = id, total_cents',
    'statement OrderMapper.find 9-14',
    '  9 statement shop.OrderMapper.find = select',
    '  9 sql = select from orders where total_cents < #{most} and id <> 0',
    '  9 uses-statement shop.OrderMapper.order',
    '  11 uses-statement shop.OrderMapper.columns',
  ],
  'application.yml': [
    'settings server 2-3',
    '  3 setting server.port = 8080',
    'settings spring.application 4-5',
    '  5 setting spring.application.name = @project.name@',
    'settings spring.datasource 6-7',
    '  7 setting spring.datasource.url = ${DB_URL:jdbc:h2:mem:shop}',
    '  7 uses-setting DB_URL',
    'settings app 8-14',
    '  10 setting app.defaults.retries = 3',
    '  12 setting app.mail.retries = 3',
    '  14 setting app.mail.hosts[0].name = first',
    'settings spring.config 16-16',
    '  16 profile-setting spring.config.activate.on-profile = dev',
    'settings server~2 17-18',
    '  18 profile-setting server.port = 9090',
  ],
  'application-prod.properties': [
    'settings server 1-1',
    '  1 profile-setting server.port = 80',
    'settings spring.datasource 2-4',
    '  2 profile-setting spring.datasource.url = jdbc:h2:mem:shop',
    '  4 profile-setting spring.datasource.username = sa',
    'settings server~2 7-7',
    '  7 profile-setting server.address = 0.0.0.0',
  ],
  'messages_de.properties': [
    '2 message order.missing = Bestellung {0} fehlt. Bitte prüfen',
    '3 message order.late = Zu spät',
  ],
  'list.html': [
    'template orders/list 1-10',
    '  1 template orders/list',
    '  4 uses-message orders.title',
    '  1 uses-template parts/layout = page',
    '  1 uses-template orders/list = body',
    '  8 uses-template parts/footer',
    'template orders/list :: rows 5-7',
    '  5 template orders/list = rows',
    '  6 uses-message orders.count',
  ],
  'cart.jsp': [
    'template WEB-INF/jsp/cart 1-3',
    '  1 template WEB-INF/jsp/cart',
    '  3 uses-message cart.empty',
    '  1 uses-template ../head.jspf',
  ],
  'mail.ftlh': [
    'template mail 1-2',
    '  1 template mail',
    '  2 uses-message mail.greeting',
    '  1 uses-template /parts/macros.ftlh',
  ],
  'V2__orders.sql': [
    'migration V2__orders.orders 2-5',
    "  2 sql = CREATE TABLE IF NOT EXISTS `shop`.`orders` ( note varchar(9) default 'a;b' );",
    '  5 sql = CREATE UNIQUE INDEX uk_note ON orders (note);',
    'table data V2__orders.stock 6-7',
    '  6 sql = insert into stock values',
    'migration V2__orders.touch 8-8',
    '  8 sql = create function touch() returns trigger as $$ begin update orders set a = 1; end; $$',
  ],
  'one.xml': [
    'migration one.1 2-8',
    '  3 table orders',
    '  4 column code',
    '  4 constraint uk_code',
    '  7 sql = delete from drafts',
  ],
  'two.yaml': ['migration two.add-note 4-10', '  8 table orders', '  10 column note'],
  'beans.xml': [
    'bean context:component-scan 2-2',
    'bean pool 3-5',
    '  3 bean pool = shop.Pool',
    '  3 bean source = shop.Pool',
    '  3 uses-class shop.Pool',
    '  3 uses-class shop.Pool = open',
    '  3 uses-bean clock',
    '  4 uses-setting pool.size',
    'bean Stub 6-6',
    '  6 bean shop.Stub = shop.Stub',
    '  6 primary Stub',
    '  6 uses-class shop.Stub',
  ],
  'web.xml': [
    'settings servlet export 2-2',
    '  2 uses-class shop.Export',
    'settings servlet-mapping export 3-6',
    '  5 servlet /export/* = shop.Export',
  ],
  'cart.xml': [
    'layout cart 1-5',
    '  1 template R.layout.cart',
    '  2 uses-class shop.ui.Badge',
    '  3 uses-message R.string.cart_title',
    '  4 uses-template R.layout.toolbar',
  ],
  'AndroidManifest.xml': [
    'manifest AndroidManifest.manifest 1-5',
    '  2 uses-message R.string.app',
    'manifest AndroidManifest.CartActivity 3-3',
    '  3 uses-class .ui.CartActivity',
    '  3 uses-template R.style.Shop_Dark',
  ],
  'strings.xml': [
    "2 message R.string.empty = L'été n'a pas de %1$s & co",
    '3 message R.plurals.items = %d article',
    '4 uses-message R.string.small = R.array.sizes',
    'style Shop.Dark 5-5',
    '  5 template R.style.Shop_Dark',
  ],
};

test.each(Object.entries(SAMPLES))('%s is read alike with either line end', (file, text) => {
  const expected = EXPECTED[file.split('/').at(-1)];
  expect(read(file, text)).toEqual(expected);
  expect(read(file, `${text.replaceAll('\n', '\r\n')}\r\n`)).toEqual(expected);
});

test('a bundle is read by the rules of java.util.Properties', () => {
  const lines = [
    '# comment \\',
    'plain=No stock for {0}',
    '  ! comment',
    'colon : a = b',
    'space  value',
    'long = one, \\',
    '    # two',
    'odd\\ key\\:=\\u00e9C:\\\\',
    'empty',
    'plain=Out of {0}',
    'last=cut \\',
  ];
  expect(read('Texts.properties', lines.join('\r\n'))).toEqual([
    '10 message plain = Out of {0}',
    '4 message colon = a = b',
    '5 message space = value',
    '6 message long = one, # two',
    '8 message odd key: = éC:\\',
    '9 message empty',
    '11 message last = cut ',
  ]);
});

test.each([
  ['pom.xml', '<project><properties/></project>'],
  ['src/main/assembly/zip.xml', '<assembly/>'],
  ['src/main/resources/schema/order.xml', '<!-- <beans> --><order/>'],
  ['src/test/resources/beans.xml', '<beans><bean id="a"/></beans>'],
  ['src/test/resources/application.yml', 'a: 1'],
  ['src/test/resources/data.sql', 'insert into a values (1);'],
  ['src/main/resources/archetype-resources/src/main/resources/beans.xml', '<beans><bean id="a"/></beans>'],
  ['docker-compose.yml', 'services: {}'],
  ['deploy/application.yaml', 'apiVersion: v1\nkind: Application'],
  ['docs/templates/page.html', '<p>Hello</p>'],
  ['src/main/javadoc/overview.html', '<p>Hello</p>'],
  ['src/main/java/shop/package.html', '<p>Hello</p>'],
  ['src/main/resources/static/views/index.html', '<p>Hello</p>'],
  ['app/src/main/res/drawable/icon.xml', '<vector xmlns:android="http://schemas.android.com/apk/res/android"/>'],
])('%s is of no interest', (file, text) => {
  expect(read(file, text)).toBeUndefined();
});

test.each([
  ['src/M.xml', '<mapper>\n<select id="a">\n<if test="b"><br/>\n</select>\n</mapper>', [3]],
  ['src/M.xml', '<mapper>\n<select id="a"/>', [1]],
  ['application.yml', 'a:\n  b: 1\n c: 2', [3]],
  ...Object.entries(SAMPLES).map(([file, text]) => [file, text, []]),
])('%s tells where it is broken, so that a fix cannot break it unseen', (file, text, lines) => {
  expect(RESOURCE_LANGUAGES.find(({ owns }) => owns(file)).read(text, file).outline.syntaxErrorLines).toEqual(lines);
});

test.each([
  ['src/main/resources/application.yml', 'shop:\n  size: 3\n', 'shop:\n\tsize: 3\n'],
  [
    'src/main/resources/application.yml',
    'shop:\n  size: 3\n  name: a\n',
    'shop:\n\u00a0\u00a0size:\u00a03\n  name: a\n',
  ],
  ['src/i18n/fr.json', '{ "a": { "b": "Café" } }', '// Menu\n{ "a": { "b": "Café", }, }'],
])('%s is read as its author meant it', (file, clean, typed) => {
  expect(read(file, clean)).toBeDefined();
  expect(read(file, typed)).toEqual(read(file, clean));
});

test('entities are neither loaded nor expanded', () => {
  const mapper = `<!DOCTYPE mapper [<!ENTITY a SYSTEM "secret.txt"><!ENTITY b "&a;&a;">]>
    <mapper namespace="M"><sql id="s">&a; &b;</sql></mapper>`;
  expect(read('src/M.xml', mapper)).toContain('  2 sql = &a; &b;');
});

test('a file beyond the limits is named, and costs only itself', async () => {
  const doubling = Array.from({ length: 30 }, (_, level) => `k${level + 1}: &k${level + 1} [*k${level}, *k${level}]`);
  const index = await openIndex(
    temporaryFolder({
      'a/application.yml': ['k0: &k0 x', ...doubling].join('\n'),
      'b/application.yml': 'a: &a\n  b: *a',
      'Shop.java': 'class Shop {}',
      'src/deep.xml': `<beans>${'<a>'.repeat(600)}`,
      'src/Sound.xml': '<mapper namespace="Sound"><select id="all">select 1</select><select id="cut">sel',
    }),
  );
  const { warnings } = await index.refresh();
  expect(warnings.map((warning) => warning.replace(/\. Exclude.*/, ''))).toEqual([
    'Skipped a/application.yml: it has more than 100000 values, counting aliases',
    'Skipped b/application.yml: its keys or aliases are nested more than 100 deep',
    'Skipped src/deep.xml: its elements are nested more than 500 deep',
  ]);
  expect(index.codebase.methods.map(({ name }) => name)).toEqual(['Sound.all', 'Sound.cut']);
});

test('translations are no places, and a place can be found and read', async () => {
  const codebase = await indexInline({ ...SAMPLES, 'Shop.java': 'class Shop {}' });
  expect(codebase.file('src/main/resources/messages_de.properties')).toBeUndefined();
  const { id, outline, file } = codebase.methodAt('src/main/resources/application.yml', 3);
  expect(codebase.method(id).name).toBe('server');
  expect((await codebase.text(file)).slice(outline.docStart, outline.end)).toBe(
    '# The web server\nserver:\n  port: 8080',
  );
});

test('whatever is cut out of a file, its places are in order and hold their entries', () => {
  const cuts = fc.tuple(fc.constantFrom(...Object.entries(SAMPLES)), fc.nat(600), fc.nat(600));
  const property = fc.property(cuts, ([[file, whole], start, length]) => {
    const text = whole.slice(0, start) + whole.slice(start + length);
    const facts = RESOURCE_LANGUAGES.find(({ owns }) => owns(file)).read(text, file);
    const places = facts?.outline.methods ?? [];
    expect(places).toEqual(places.toSorted((a, b) => a.start - b.start));
    for (const { key, docStart, start, end, startLine, endLine } of places) {
      expect(docStart <= start && start < end && end <= text.length).toBe(true);
      const lines = facts.entries.filter(({ place }) => place === key).map(({ line }) => line);
      expect(lines.filter((line) => line < startLine || line > endLine)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});
