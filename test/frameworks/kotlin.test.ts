import { beforeAll, expect, test } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { derivedEdges, indexApplication, namesOf } from './application';

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexApplication({
    'application.yml': 'shop.mail.max-size: 3\ntopic: paid',
    'templates/cart.html': '<p>Cart</p>',
    'src/main/res/layout/cart_page.xml': '<a xmlns:android="http://schemas.android.com/apk/res/android"/>',
    'Shop.kt': `package shop
      interface Gateway {
        fun charge()
      }
      @Service @Primary class Card : Gateway {
        override fun charge() {}
      }
      @Service("wire") class Transfer : Gateway {
        override fun charge() {}
      }
      class Limiter(val most: Int)
      @Configuration class Setup {
        @Bean fun limiter() = Limiter(3)
      }
      @ConfigurationProperties("shop") data class Options(val mail: Mail) {
        data class Mail(val maxSize: Int)
      }
      @Constraint(validatedBy = [SkuCheck::class]) annotation class Sku
      class SkuCheck : ConstraintValidator<Sku, String> {
        override fun isValid(sku: String, context: Any) = true
      }
      @Entity class Order(@field:Sku @Column(name = "item_code") val sku: String) {
        @PrePersist fun stamp() {}
      }
      interface Orders : JpaRepository<Order, Long>
      data class Paid(val id: Long)
      enum class Fault(val key: String) {
        LATE("order.late")
      }
      @Controller class Till(
        @Qualifier("wire") private val gateway: Gateway,
        private val orders: Orders,
        private val limiter: Limiter,
        private val events: ApplicationEventPublisher,
      ) {
        @Value("\\\${topic}") lateinit var topic: String
        @GetMapping("/cart") fun show() = "cart"
        fun pay(@Valid order: Order) {
          gateway.charge()
          orders.save(order)
          events.publishEvent(Paid(1))
          kafka.send(topic, order)
        }
        fun limit(options: Options) = options.mail.maxSize + limiter.most
        fun fail() = Fault.LATE
      }
      class Audit {
        @EventListener fun on(event: Paid) {}
        @KafkaListener(topics = ["paid"]) fun read() {}
      }
      @Aspect class Log {
        @Before("execution(* shop.Card.*(..))") fun log() {}
      }
      class Screen {
        fun create() = CartPageBinding.inflate(inflater)
        fun title() = getString(R.string.title)
      }`,
  });
});

test('Kotlin has the edges that Java has', async () => {
  expect((await derivedEdges(codebase)).sort()).toEqual([
    'Card.charge is advised by Log.log',
    'Order.<init> has @Sku checked by SkuCheck.isValid',
    'Screen.create renders cart_page',
    'Till.<init> gets the bean limiter from Setup.limiter',
    'Till.limit gets the bean limiter from Setup.limiter',
    'Till.pay calls the bean wire at Transfer.charge',
    'Till.pay has @Sku checked by SkuCheck.isValid',
    'Till.pay publishes Paid to Audit.on',
    'Till.pay sends paid to Audit.read',
    'Till.pay sets off @PrePersist in Order.stamp',
    'Till.show renders cart',
  ]);
});

test('and the same names', () => {
  const { application } = codebase;
  const { bindings, readers } = application.setting('SHOP_MAIL_MAXSIZE');
  expect(namesOf([...bindings, ...readers])).toEqual(['Options.Mail.<init>', 'Till.limit']);
  expect(namesOf(application.setting('topic').bindings)).toEqual(['Till.topic']);
  expect(namesOf(application.usersOfMessage('order.late'))).toEqual(['Fault.LATE', 'Till.fail']);
  expect(namesOf(application.usersOfMessage('R.string.title'))).toEqual(['Screen.title']);
  expect(namesOf(application.column('ITEM_CODE', 'order'))).toEqual(['Order.<init>']);
  expect(namesOf(application.beans('Limiter'))).toEqual(['Setup.limiter']);
});
