import { expect, test } from 'vitest';
import { openIndex } from '../support/codebase';
import { temporaryFolder, writeFiles } from '../support/paths';
import { derivedEdges, edgesOf } from './application';

test('a mapper runs its statement, which includes fragments', async () => {
  expect(
    await edgesOf({
      'Orders.java': `interface Finder { void find(); }
        interface Orders extends Finder {
          @SelectProvider(type = Sql.class, method = "count") int count();
        }
        class Sql { String count() { return ""; } }
        class Dao { SqlSession session; void purge() { session.delete("shop.Orders.purge"); } }`,
      'Orders.xml': `<mapper namespace="shop.Orders">
        <sql id="columns">id</sql><select id="find">select <include refid="columns"/></select><delete id="purge"/>
      </mapper>`,
    }),
  ).toEqual([
    'Dao.purge runs the SQL of Orders.purge',
    'Finder.find runs the SQL of Orders.find',
    'Orders.count runs the SQL of Sql.count',
    'Orders.find includes Orders.columns',
  ]);
});

test('an event reaches the listeners of its type and supertypes', async () => {
  expect(
    await edgesOf({
      'Events.java': `interface OrderEvent {} record Placed() implements OrderEvent {} record Paid() implements OrderEvent {}
        @TransactionalEventListener @interface AfterCommit {}
        class Shop {
          ApplicationEventPublisher events;
          void place() { events.publishEvent(new Placed()); }
          void relay(OrderEvent event) { events.publishEvent(event); }
        }
        class Audit {
          @EventListener void any(OrderEvent event) {}
          @EventListener(classes = Paid.class) void paid() {}
          @AfterCommit void placed(Placed event) {}
        }
        class Mail implements ApplicationListener<Placed> { public void onApplicationEvent(Placed event) {} }`,
    }),
  ).toEqual([
    'Shop.place publishes Placed to Audit.any',
    'Shop.place publishes Placed to Audit.placed',
    'Shop.place publishes Placed to Mail.onApplicationEvent',
    'Shop.relay publishes OrderEvent to Audit.any',
    'Shop.relay publishes Paid to Audit.paid?',
    'Shop.relay publishes Placed to Audit.placed?',
    'Shop.relay publishes Placed to Mail.onApplicationEvent?',
  ]);
});

test('a client reaches the handler of the service that it names', async () => {
  const service = (name: string) => ({
    [`${name}/src/main/resources/application.yml`]: `spring.application.name: ${name}`,
    [`${name}/src/main/java/Api.java`]: `@RestController class Api_${name} { @GetMapping("/v1/items/{sku}") void item() {} }`,
  });
  expect(
    await edgesOf({
      ...service('stock'),
      ...service('price'),
      'Clients.java': `@FeignClient(name = "stock", path = "/v1") interface Stock {
          @GetMapping("/items/{id}") void item();
          @PostMapping("/items/{id}") void unserved();
        }
        @HttpExchange("/v1") interface Any { @GetExchange("/items/{id}") void item(); }`,
    }),
  ).toEqual([
    'Any.item requests GET /v1/items/{sku} from Api_price.item?',
    'Any.item requests GET /v1/items/{sku} from Api_stock.item?',
    'Stock.item requests GET /v1/items/{sku} from Api_stock.item',
  ]);
});

test('a handler renders its template, and an activity its layout', async () => {
  const layout = (body: string) => `<a xmlns:android="http://schemas.android.com/apk/res/android">${body}</a>`;
  expect(
    await edgesOf({
      'Pages.java': `@Controller class Pages {
          static final String LIST = "orders/list";
          @GetMapping("/orders/{id}") String list(Model model) { model.addAttribute("parts", 1); return LIST; }
          @PostMapping("/orders") String save(long id) { return "redirect:/orders/" + id; }
          @GetMapping("/m") ModelAndView other() { return new ModelAndView("parts :: menu"); }
          @GetMapping("/t") @ResponseBody String text() { return "parts"; }
        }
        class Cart {
          void onCreate() { setContentView(R.layout.cart_page); }
          void onCreateView() { CartPageBinding.inflate(null); }
        }`,
      'templates/orders/list.html': '<p th:replace="~{parts :: menu}"></p>',
      'templates/parts.html': '<div><p th:fragment="menu"></p></div>',
      'src/main/res/layout/cart_page.xml': layout('<include layout="@layout/bar"/>'),
      'src/main/res/layout/bar.xml': layout(''),
    }),
  ).toEqual([
    'Cart.onCreate renders cart_page',
    'Cart.onCreateView renders cart_page',
    'Pages.list renders orders/list',
    'Pages.other renders parts :: menu',
    'Pages.save redirects to Pages.list',
    'cart_page includes bar',
    'orders/list includes parts :: menu',
  ]);
});

test('an injection point gets the qualified bean, or else the primary one', async () => {
  expect(
    await edgesOf({
      'Pay.java': `interface Gateway { void charge(); }
        @Qualifier @interface Slow {}
        @Service @Primary class Card implements Gateway { public void charge() {} }
        @Service("wire") class Transfer implements Gateway { public void charge() {} }
        @Service @Slow class Cheque implements Gateway { public void charge() {} }
        @Configuration class Setup { @Bean Clock clock() { return null; } }
        @Service @RequiredArgsConstructor class Plain { final Gateway gateway; void pay() { gateway.charge(); } }
        @Service class Named {
          Gateway gateway; Clock time;
          Named(@Qualifier("wire") Gateway gateway, Clock clock) {}
          void pay() { gateway.charge(); }
          void late() { time.instant(); }
        }
        class Marked { @Autowired @Slow Gateway gateway; void pay() { gateway.charge(); } }`,
      'beans.xml': '<beans><bean id="old" class="shop.Named"><constructor-arg ref="clock"/></bean></beans>',
    }),
  ).toEqual([
    'Marked.pay calls the bean cheque at Cheque.charge',
    'Named.<init> gets the bean clock from Setup.clock',
    'Named.late gets the bean clock from Setup.clock',
    'Named.pay calls the bean wire at Transfer.charge',
    'Plain.pay calls the bean card at Card.charge',
    'old gets the bean clock from Setup.clock',
    'old has the framework call Named.<init>',
  ]);
});

test.each([
  ['execution(* shop..*(..))', 'place find audit'],
  ['execution(public * shop.Api.*(..))', 'place'],
  ['execution(String find*(long, ..))', 'find'],
  ['execution(* other..*.*(..))', ''],
  ['execution(* *()) and not @annotation(shop.Timed)', 'place'],
  ['@annotation(timed)', 'audit'],
  ['named() && (execution(* place(..)) || execution(* find(..)))', 'place find'],
  ['@within(org.springframework.stereotype.Service) && args(id)', 'find?'],
  ['bean(order*) && !within(shop.*)', ''],
  ['circle() || ((', ''],
])('the pointcut %s', async (pointcut, advised) => {
  const edges = await edgesOf({
    'Shop.java': `@interface Timed {} interface Api { void place(); }
      @Service class Orders implements Api {
        public void place() {} public String find(long id) { return ""; } @Timed void audit() {} private void hidden() {}
      }
      class NoBean { public void place() {} }
      @Aspect @Component class Log {
        @Pointcut("bean(orders)") void named() {}
        @Pointcut("circle()") void circle() {}
        @Around("${pointcut}") void log(Timed timed) {}
      }`,
  });
  const names = edges.map((edge) => edge.replace(/^Orders\.(\w+) is advised by Log\.log/, '$1'));
  expect(names).toEqual(advised.split(' ').filter(Boolean).sort());
});

test('a mapping runs the hooks that fit it, and the methods that it names', async () => {
  expect(
    await edgesOf({
      'Views.java': `class Order {} class View {} class Line {}
        class Money { @Named("cents") String format(long cents) { return ""; } }
        @Mapper(uses = Money.class) abstract class Views {
          @Mapping(target = "total", qualifiedByName = "cents") abstract View of(Order order);
          abstract Line copy(Line line);
          @AfterMapping void finish(Order order, @MappingTarget View view) {}
        }`,
    }),
  ).toEqual(['Views.of maps with the help of Money.format', 'Views.of maps with the help of Views.finish']);
});

test('saving and loading an entity set off its callbacks', async () => {
  expect(
    await edgesOf({
      'Order.java': `@MappedSuperclass class Base { @PrePersist void stamp() {} }
        @Entity @EntityListeners(Audit.class) class Order extends Base { @PostLoad void sum() {} }
        class Audit { @PreRemove void gone(Order order) {} }
        interface Orders extends JpaRepository<Order, Long> { Order findByCode(String code); }
        class Shop {
          Orders orders; EntityManager manager; java.util.List<Order> list;
          void place(Order order) { orders.save(order); list.remove(order); }
          void drop(Order order) { manager.remove(order); }
        }`,
    }),
  ).toEqual([
    'Orders.findByCode sets off @PostLoad in Order.sum',
    'Shop.drop sets off @PreRemove in Audit.gone',
    'Shop.place sets off @PrePersist in Base.stamp',
  ]);
});

test('a validated parameter leads to the validators of its constraints', async () => {
  expect(
    await edgesOf({
      'Form.java': `@Constraint(validatedBy = SkuCheck.class) @interface Sku {}
        class SkuCheck implements ConstraintValidator<Sku, String> { public boolean isValid(String sku, Object c) { return true; } }
        class Line { @Sku String sku; }
        class Form { @Valid java.util.List<Line> lines; }
        class Api { void post(@Valid Form form) {} void get(@Sku String sku) {} void put(@RequestBody Form form) {} }`,
    }),
  ).toEqual(['Api.get has @Sku checked by SkuCheck.isValid', 'Api.post has @Sku checked by SkuCheck.isValid']);
});

test('a sender reaches the listeners of its topic', async () => {
  expect(
    await edgesOf({
      'application.yml': 'topics.refunds: refunds-v2',
      'Bus.java': `class Out {
          static final String ORDERS = "orders";
          @Value("\${topics.refunds}") String refunds;
          void order(Object it) { kafka.send(ORDERS, it); }
          void refund(Object it) { kafka.send(refunds, it); }
          void ship(Object it) { rabbit.convertAndSend("depot", "parcel.sent", it); }
          void mail(Object it) { rabbit.convertAndSend("post", "letter", it); }
        }
        class Wiring {
          @Bean Queue letters() { return new Queue("letters"); }
          @Bean Binding route(Queue letters, DirectExchange post) { return BindingBuilder.bind(letters).to(post).with("letter"); }
        }
        class In {
          @KafkaListener(topics = {Out.ORDERS, "other"}) void order() {}
          @KafkaListener(topics = "\${topics.refunds}") void refund() {}
          @RabbitListener(bindings = @QueueBinding(value = @Queue("q"), exchange = @Exchange("depot"), key = "parcel.*")) void ship() {}
        }
        @RabbitListener(queues = "letters") class Letters { @RabbitHandler void read() {} }`,
    }),
  ).toEqual([
    'Out.mail sends post to Letters.read',
    'Out.order sends orders to In.order',
    'Out.refund sends refunds-v2 to In.refund',
    'Out.ship sends depot to In.ship',
    'Wiring.route gets the bean letters from Wiring.letters',
  ]);
});

test('edges and names follow an edit of a constant or a resource, and come back from the cache', async () => {
  const constants = (name: string) => ({ 'src/Names.java': `interface Names { String PAGE = "${name}"; }` });
  const folder = temporaryFolder({
    ...constants('old'),
    'src/Pages.java': '@Controller class Pages { @GetMapping(Names.PAGE) String show() { return Names.PAGE; } }',
    'src/templates/old.html': '<p>Old</p>',
  });
  const cacheDirectory = temporaryFolder();
  const stateOf = async (index) => {
    await index.refresh();
    return [
      ...index.codebase.application.routes.map(({ pattern }) => pattern),
      ...(await derivedEdges(index.codebase)),
    ];
  };
  const index = await openIndex(folder, { cacheDirectory });
  expect(await stateOf(index)).toEqual(['/old', 'Pages.show renders old']);
  writeFiles(folder, constants('new'));
  expect(await stateOf(index)).toEqual(['/new']);
  writeFiles(folder, { 'src/templates/new.html': '<p>New</p>' });
  expect(await stateOf(index)).toEqual(['/new', 'Pages.show renders new']);
  await index.close();
  expect(await stateOf(await openIndex(folder, { cacheDirectory }))).toEqual(['/new', 'Pages.show renders new']);
});
