/** A line within a place. */
export interface Site<Place> {
  place: Place;
  line: number;
}

/** `place` handles the requests, and `line` is where it begins or is registered. */
export interface Route<Place> extends Site<Place> {
  /** In capitals, or `ANY`. */
  verb: string;
  /** With all prefixes of the code, as Spring writes patterns: `/orders/{id:\d+}/files/{*path}`. */
  pattern: string;
  /** What the server or a dispatching servlet may put before the pattern, such as `/shop`. */
  contextPaths: readonly string[];
  /** The names and ports of the application that serves it, which tell the services of one workspace apart. */
  service: readonly string[];
  /** Conditions on the query, as Spring writes them: `draft`, `!draft`, `kind=gift` or `kind!=gift`. */
  parameters: readonly string[];
}

export interface Request {
  /** Without one, any verb will do, and GET comes first. */
  verb?: string;
  /** As it was sent, or as a pattern with `{id}` or `:id` for values. It may be a whole URL. */
  path: string;
}

export interface RouteMatch<Place> {
  route: Route<Place>;
  /**
   * - `exact`: the application would send the request here.
   * - `other verb`: the path is this route's but the verb is not, which the application answers with 405.
   * - `unknown prefix`: it fits once leading segments are dropped, as a gateway does.
   */
  fit: 'exact' | 'other verb' | 'unknown prefix';
}

/**
 * Code that may turn a request away before its handler. It answers for a missing `login` or for denied `access`, allows
 * an `origin`, sets the `rules` of security and of filters, or is a `filter` or an interceptor itself.
 */
export interface Gate<Place> extends Site<Place> {
  role: 'login' | 'access' | 'origin' | 'rules' | 'filter';
}

/** An entry of a message bundle, or an Android string, whose key is then written `R.string.name`. */
export interface Message {
  file: string;
  line: number;
  key: string;
  /** With its escapes undone and its placeholders (`{0}`, `%1$s`) left in. */
  text: string;
}

export interface Setting<Place> {
  /** As the project first spells it. */
  key: string;
  /** The groups of settings that give it a value. */
  definitions: Site<Place>[];
  /** What names it: `@Value`, a `@ConfigurationProperties` member, a condition, `getProperty`, an XML bean. */
  bindings: Site<Place>[];
  /** The methods that use the value of a binding. */
  readers: Site<Place>[];
}

/** `place` makes the bean: its constructor, its `@Bean` method or its XML. */
export interface Bean<Place> extends Site<Place> {
  name: string;
  /** A simple name. */
  type: string;
}

export interface SqlSite<Place> extends Site<Place> {
  /** A `statement` is MyBatis's; a `query` is SQL or JPQL in code, or a derived query of a repository. */
  role: 'statement' | 'query' | 'entity' | 'migration';
  /** What it does there, where its SQL tells. */
  action?: 'select' | 'insert' | 'update' | 'delete' | 'define';
}

/**
 * What an application calls its parts, and where they are. Test code gives no names. Each table is built when it is
 * first asked for, and an unknown name gives an empty answer.
 */
export interface Names<Place> {
  /** By pattern, then by verb. */
  readonly routes: readonly Route<Place>[];
  /** The most specific routes for a request. There are several only if they tie, as in two services of a workspace. */
  handlersOf(request: Request): RouteMatch<Place>[];
  /** Handlers without a route, which stands in an interface that the build generates from OpenAPI. */
  readonly contractHandlers: readonly Place[];
  readonly gates: readonly Gate<Place>[];

  /** In every language that the project ships. */
  readonly messages: readonly Message[];
  /** The code, templates and layouts that name a key, and the code that uses a constant or enum constant that holds it. */
  usersOfMessage(key: string): Site<Place>[];
  /** The code that uses a constant or enum constant, such as an error code that holds its own text. */
  usersOfConstant(constant: Place): Site<Place>[];

  /** By its key in any spelling that Spring binds: `app.max-size`, `app.maxSize`, `APP_MAXSIZE`, `APP_MAX_SIZE`. */
  setting(name: string): Setting<Place> | undefined;
  /** The first syntax error of each file of settings, in the last group that begins no later. */
  readonly brokenSettings: readonly Site<Place>[];

  /** By a bean's name, or by the simple or qualified name of its type or of a supertype. */
  beans(nameOrType: string): Bean<Place>[];

  /** Names of SQL match in any case, with or without quotes and a schema. */
  table(name: string): SqlSite<Place>[];
  /** With a table, only places that also name it or that name none. */
  column(name: string, table?: string): SqlSite<Place>[];
  /** A constraint or an index. */
  constraint(name: string): SqlSite<Place>[];
  /** The tables, and the number of all names, in the SQL of a place. */
  sqlAt(place: Place): { tables: string[]; names: number };
  /** MyBatis's statements, fragments and result maps, by `com.shop.OrderMapper.find` or `OrderMapper.find`. */
  statements(id: string): Site<Place>[];

  /**
   * By a view's name (`orders/list`, `parts/nav :: menu`), the end of a path (`templates/orders/list.html`), or an
   * Android name (`R.layout.main`, `layout/main`, `com.shop:layout/main`). Each variant of a layout is given.
   */
  templates(name: string): Place[];

  /** Whether a tool wrote the place, which makes it evidence and no suspect. */
  isGenerated(place: Place): boolean;
}
