import { expect, test } from 'vitest';
import { CodeReader } from '../../src/investigation/tools/get-code-segment';
import { withoutSecrets } from '../../src/investigation/tools/secrets';
import { rank } from '../ranking/rank';
import { indexInline } from '../support/codebase';

test.each([
  ['spring.datasource.password=two words', 'spring.datasource.password=(hidden)'],
  ['    client-secret: abc # old', '    client-secret: (hidden)'],
  ["  apiKey: 'abc'", "  apiKey: '(hidden)'"],
  ['#jwt.secret = abc', '#jwt.secret = (hidden)'],
  ['db.password=${DB_PASSWORD:abc}', 'db.password=(hidden)'],
  ['url: jdbc:mysql://db/shop?password=abc&useSSL=false', 'url: jdbc:mysql://db/shop?password=(hidden)&useSSL=false'],
  ['uri: mongodb://shop:abc@db:27017/shop', 'uri: mongodb://shop:(hidden)@db:27017/shop'],
  ['<property name="password" value="abc"/>', '<property name="password" value="(hidden)"/>'],
  ['<bean p:password="abc" p:user="shop"/>', '<bean p:password="(hidden)" p:user="shop"/>'],
  ['<password>abc</password>', '<password>(hidden)</password>'],
])('the secret in %s is hidden', (line, shown) => {
  expect(withoutSecrets(line)).toBe(shown);
});

test.each([
  'db.password=${DB_PASSWORD}',
  'db.password=\ndb.user=shop',
  'token:\n  expiry: 60',
  'jwt.token-validity=3600',
  'csrf.token=false',
  'url: http://db:8080/shop',
])('%j stays as it is', (text) => {
  expect(withoutSecrets(text)).toBe(text);
});

test('agents read a setting without its password, and code as it is', async () => {
  const codebase = await indexInline({
    'src/main/resources/application.properties': '# old.password=first\ndb.user=shop\ndb.password=second\n',
    'src/main/java/Login.java': 'class Login { void run() {\nString token = "bearer";\n} }',
  });
  const reader = new CodeReader(codebase, '', (await rank(codebase, 'The login fails')).evidence);
  const read = JSON.stringify(await Promise.all(codebase.methods.map((place) => reader.getCodeSegment(place))));
  expect(read).toContain('db.user=shop');
  expect(read).toContain('bearer');
  expect(read).not.toMatch(/first|second/);
});
