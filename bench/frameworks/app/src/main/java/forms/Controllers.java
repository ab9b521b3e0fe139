package forms;

import static forms.Forms.here;
import static org.springframework.web.bind.annotation.RequestMethod.*;

import java.lang.annotation.*;
import org.springframework.core.annotation.AliasFor;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.service.annotation.*;

interface Urls {
  String API = "/api";
  int VERSION = 2;
  String ORDERS = API + "/v" + VERSION + "/orders";
}

@RestController
@RequestMapping(Urls.ORDERS)
class Orders {
  private static final String ONE = "/{id}";

  @GetMapping String list() { return here(); }
  @GetMapping(params = "draft") String drafts() { return here(); }
  @GetMapping(params = {"kind=gift", "!draft"}) String gifts() { return here(); }
  @PostMapping("") String create() { return here(); }
  @GetMapping("/") String slash() { return here(); }
  @GetMapping(ONE) String show() { return here(); }
  @GetMapping("open") String open() { return here(); }
  @PutMapping(path = ONE) String replace() { return here(); }
  @PatchMapping(value = ONE) String change() { return here(); }
  @DeleteMapping({ONE, ONE + "/remove"}) String remove() { return here(); }
  @RequestMapping(ONE + "/ping") String anyVerb() { return here(); }
  @PostMapping(ONE + "/ping") String oneVerb() { return here(); }
  @RequestMapping(path = ONE + "/lines", method = {GET, RequestMethod.POST}) String lines() { return here(); }
  @GetMapping("/{id}/{part}") String part() { return here(); }
}

@Controller
@ResponseBody
@RequestMapping({"/files", "documents/"})
class Files {
  @GetMapping("/{year:\\d{4}}") String byYear() { return here(); }
  @GetMapping("/{name:[a-z]+}") String byName() { return here(); }
  @GetMapping("/{name}.{ending}") String withEnding() { return here(); }
  @GetMapping("/icons/*.png") String icon() { return here(); }
  @GetMapping("/page?/text") String page() { return here(); }
  @GetMapping("/*/size") String size() { return here(); }
  @GetMapping("/tree/**") String tree() { return here(); }
  @GetMapping("/tree/raw/{*path}") String raw() { return here(); }
}

@RestController
class Configured {
  @GetMapping("${paths.reports}/daily") String daily() { return here(); }
  @GetMapping("${paths.missing:/fallback}/{id}") String fallback() { return here(); }
  @GetMapping("${paths.missing:${paths.root}}/nested") String nested() { return here(); }
  @GetMapping String home() { return here(); }
}

@RequestMapping("/invoices")
interface InvoiceApi {
  @GetMapping("/{id}") String find();
  @PostMapping("/replaced") String send();
  @GetMapping("/count") default String count() { return here(); }
}

@RestController
class Invoices implements InvoiceApi {
  @Override public String find() { return here(); }
  @Override @PostMapping("/send") public String send() { return here(); }
}

abstract class Crud<T> {
  @GetMapping("/all") public String all() { return here(); }
  @PostMapping("/save") public String save(T item) { return here(); }
}

@RestController
@RequestMapping("/customers")
class Customers extends Crud<String> {
  @Override public String save(String item) { return here(); }
}

@Resource("/suppliers")
class Suppliers extends Crud<String> {
  @Action(at = "/{id}/rate") String rate() { return here(); }
  @Action(at = "/{id}/block", verb = PUT) String block() { return here(); }
  @Approval String approve() { return here(); }
  @Approval("/{id}/veto") String veto() { return here(); }
}

@Retention(RetentionPolicy.RUNTIME)
@RestController
@RequestMapping
@interface Resource {
  @AliasFor(annotation = RequestMapping.class, attribute = "path") String[] value() default {};
}

@Retention(RetentionPolicy.RUNTIME)
@RequestMapping
@interface Action {
  @AliasFor(annotation = RequestMapping.class, attribute = "path") String[] at() default {};
  @AliasFor(annotation = RequestMapping.class, attribute = "method") RequestMethod[] verb() default POST;
}

@Retention(RetentionPolicy.RUNTIME)
@Action(verb = PATCH)
@interface Approval {
  @AliasFor(annotation = Action.class, attribute = "at") String[] value() default "/{id}/approve";
}

@HttpExchange("/rates")
interface RateApi {
  @GetExchange("/{currency}") String rate();
  @HttpExchange(method = "DELETE", url = "/cache") String forget();
}

@RestController
class Rates implements RateApi {
  @Override public String rate() { return here(); }
  @Override public String forget() { return here(); }
}

@HttpExchange("/elsewhere")
interface ClientOnly {
  @GetExchange("/status") String status();
}
