import { expect, test } from 'vitest';
import { readReport } from '../../src/report/read-report';

const requestsIn = (text: string) => readReport(text).requests.map(({ verb = '?', path }) => `${verb} ${path}`);
const partsIn = (text: string) => readReport(text).parts.map((part) => Object.values(part).join(' '));

test.each([
  ['POST /orders/42/cancel gives 500', 'POST /orders/42/cancel'],
  ['It fails on `delete /orders/<id>`.', 'DELETE /orders/{id}'],
  ['PUT orders/42 is slow', 'PUT /orders/42'],
  ['A POST request to {{baseUrl}}/orders hangs', 'POST /orders'],
  ['I open localhost:8080/orders?page=2, and it is empty', '? http://localhost:8080/orders?page=2'],
  ['请求是 POST /order/3，body 为空', 'POST /order/3'],
  ['调用/order/list接口返回500', '? /order/list'],
  ["Try:\n```\ncurl -H 'Accept: a/b' \\\n  http://shop.test/orders \\\n  -d '{}'\n```", 'POST http://shop.test/orders'],
  ['curl -sX PATCH "$HOST/orders/1"', 'PATCH /orders/1'],
  ['Broken\nRequest URL: https://shop.test/orders/1\nRequest Method: PUT', 'PUT https://shop.test/orders/1'],
  [
    '10.0.0.1 - - [10/Oct/2024:13:55:36 +0000] "GET /orders HTTP/1.1" 200 12\n' +
      '10.0.0.1 - - [10/Oct/2024:13:55:37 +0000] "POST /orders/1/ship HTTP/1.1" 500 12 "https://shop.test/orders" "curl"',
    'POST /orders/1/ship',
  ],
  ['{"timestamp":"2024-01-01T10:00:00Z","status":500,"message":"No value","path":"/orders/7"}', '? /orders/7'],
  ['{\n  "title": "Bad Request",\n  "status": 400,\n  "instance": "/orders/7"\n}', '? /orders/7'],
  [
    '2024-01-01 10:00:00.000 DEBUG 1 --- [exec-1] o.s.web.servlet.DispatcherServlet : GET "/orders", x={}',
    'GET /orders',
  ],
  ['feign.FeignException: [500] during [GET] to [http://stock/items/1] [Stock#find]', 'GET http://stock/items/1'],
])('a request: %s', (text, request) => {
  expect(requestsIn(text)).toEqual([request]);
});

test('links to read, fractions, tags and files of a jar are no requests', () => {
  expect(requestsIn('See https://github.com/a/orders and/or 1/2 of <b>x</b> in file:/opt/app.jar')).toEqual([]);
});

test.each([
  ["Unknown column 'o.totl' in 'field list'", 'column o.totl'],
  ["Field 'note' doesn't have a default value", 'column note'],
  ["Table 'shop.orders' doesn't exist", 'table shop.orders'],
  ["Duplicate entry 'a' for key 'orders.uk_code'", 'constraint orders.uk_code'],
  ['ERROR: null value in column "total" of relation "orders" violates not-null constraint', 'column total orders'],
  ['ERROR: column o.total does not exist', 'column o.total'],
  ['violation: "PUBLIC.UK_CODE_INDEX_8 ON PUBLIC.ORDERS(CODE NULLS FIRST) VALUES"', 'constraint PUBLIC.UK_CODE'],
  ['ORA-01400: cannot insert NULL into ("SHOP"."ORDERS"."TOTAL")', 'column SHOP.ORDERS.TOTAL'],
  ['ORA-00001: unique constraint (SHOP.UK_CODE) violated', 'constraint SHOP.UK_CODE'],
  ["Invalid object name 'dbo.orders'.", 'table dbo.orders'],
  ['UNIQUE constraint failed: orders.code', 'column orders.code'],
  ['Schema-validation: missing column [total] in table [orders]', 'column total orders'],
  ['### The error may involve shop.OrderMapper.find-Inline', 'statement shop.OrderMapper.find-Inline'],
  ['### SQL: select * from orders where id = ?\n### Cause: none', 'SQL select * from orders where id = ?'],
  ['(template: "class path resource [templates/a/b.html]" - line 12, col 5)', 'template templates/a/b.html 12'],
  ['- Failed at: ${a} [in template "mail.ftl" at line 3, column 5]', 'template mail.ftl 3'],
  ['An exception occurred processing [/WEB-INF/a.jsp] at line [12]', 'file /WEB-INF/a.jsp 12'],
  ['An error occurred at line: [5] in the jsp file: [/a.jsp]', 'file /a.jsp 5'],
  ['android.view.InflateException: Binary XML file line #9 in com.shop:layout/main', 'template com.shop:layout/main 9'],
  ['Origin: class path resource [application.yml] - 3:9', 'file application.yml 3'],
  [
    "Failed to parse mapping resource: 'file [/a/Cart.xml]'; SAXParseException; lineNumber: 7; columnNumber: 3",
    'file /a/Cart.xml 7',
  ],
  [
    'a.BException: bad\n### SQL: select * from cart where id = ?\n### Cause: none\n\tat a.B.c(B.java:1)',
    'SQL select * from cart where id = ?',
  ],
  ['The page shows ??cart.empty_de_DE??', 'message key cart.empty'],
  ['rejected value [x]; codes [Size.owner.name,Size.name]', 'message key Size.owner.name'],
  ['Parameter 0 of constructor in shop.Cart required a bean', 'bean shop.Cart'],
  ['┌─────┐\n|  cart defined in file [/a/Cart.class]\n↑     ↓\n|  till\n└─────┘', 'bean till'],
])('a part: %s', (text, part) => {
  expect(partsIn(text)).toContain(part);
});
