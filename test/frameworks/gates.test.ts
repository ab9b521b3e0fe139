import { expect, test } from 'vitest';
import { rank } from '../ranking/rank';
import { derivedEdges, indexApplication } from './application';

const codebase = await indexApplication({
  'Orders.java': `@RestController @PreAuthorize("@rights.maySee()") public class Orders {
    @GetMapping("/orders") public String list() { return name(); }
    @PreAuthorize("hasRole('CLERK') and @rights.mayDrop(#id)") @DeleteMapping("/orders/{id}") public void drop(long id) {}
    @PostMapping("/orders") public String place() { return name(); }
    private String name() { return ""; }
  }`,
  'Rights.kt': `package shop
    @Component class Rights {
      fun maySee() = true
      fun mayDrop(id: Long) = id > 0
    }
    class Tokens : OncePerRequestFilter() {
      override fun doFilterInternal(request: HttpServletRequest, response: HttpServletResponse, chain: FilterChain) {
        if (isFresh(request)) chain.doFilter(request, response)
      }
      fun isFresh(request: HttpServletRequest) = request.getHeader("t").length > 2
    }`,
  'Setup.java': `@Configuration class Setup {
    @Bean SecurityFilterChain chain(HttpSecurity http) { return http.build(); }
    @Bean CorsFilter sharing() { return new CorsFilter(); }
    @Bean Clock clock(CorsFilter after) { return null; }
    void commence(HttpServletRequest request, HttpServletResponse response, AuthenticationException cause) {}
    void handle(HttpServletRequest request, HttpServletResponse response, AccessDeniedException cause) {}
    boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) { return true; }
  }`,
});

test('what may turn a request away is known by the types that it takes or makes', () => {
  expect(codebase.application.gates.map(({ role, place }) => `${role} ${place.name}`).sort()).toEqual([
    'access Setup.handle',
    'filter Setup.preHandle',
    'filter Tokens.doFilterInternal',
    'login Setup.commence',
    'origin Setup.sharing',
    'rules Setup.chain',
  ]);
});

test('a method’s own guard replaces that of its class', async () => {
  expect((await derivedEdges(codebase)).filter((edge) => edge.includes('guarded')).sort()).toEqual([
    'Orders.drop is guarded by Rights.mayDrop',
    'Orders.list is guarded by Rights.maySee',
    'Orders.place is guarded by Rights.maySee',
  ]);
});

test.each([
  ['Everyone gets 401 since Monday', 'Setup.commence', 'answers requests that are not signed in'],
  ['Everyone gets 401 since Monday', 'Tokens.isFresh', 'runs for Tokens.doFilterInternal'],
  ['{"status":403,"error":"Forbidden"}', 'Setup.handle', 'answers requests that lack a permission'],
  ['DELETE /orders/7 gives 403', 'Rights.mayDrop', 'is reached by DELETE /orders/7'],
  ['It has been blocked by CORS policy', 'Setup.sharing', 'sets which origins may send requests'],
  ["Request method 'POST' is not supported", 'Orders.drop', 'takes no POST'],
])('%s speaks for %s', async (text, name, reason) => {
  const suspects = await (await rank(codebase, text)).top(20);
  expect(suspects.find((suspect) => suspect.name === name).reasons.join()).toContain(reason);
});

test('a line, an issue, an id and a duration are no status', async () => {
  const { evidence } = await rank(codebase, 'At line 401 of SHOP-403, see #401, /a/403 takes 401 ms or 403.5');
  expect(evidence.parts).toBeUndefined();
});

test('a request that no route takes is said to be so', async () => {
  const { warnings, match } = await rank(codebase, 'POST /invoices/7/refund returns 500');
  expect(warnings[0]).toMatch(/^No route in this workspace takes POST \/invoices\/7\/refund\./);
  expect(match).not.toBe('good');
});
