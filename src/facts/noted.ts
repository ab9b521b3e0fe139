type Need = 'always' | 'with-text' | 'with-function';

const words = (text: string): string[] => text.split(/\s+/);
const noted = (need: Need, names: string): [string, Need][] => words(names).map((name) => [name, need]);

/** The calls that frameworks read. Some names are so common that they count only with text, or a function, as an argument. */
export const NOTED_CALLS: ReadonlyMap<string, Need> = new Map([
  // Routes
  ...noted('always', 'GET POST PUT PATCH DELETE HEAD OPTIONS route andRoute nest andNest method routing'),
  ...noted('always', 'ServletRegistrationBean addServlet'),
  ...noted('with-text', 'path addMapping addUrlMappings addPathPrefix'),
  ...noted('with-text', 'addViewController addRedirectViewController addStatusController'),
  ...noted('with-function', 'get put patch head options webSocket sse handle'),
  // Events and topics
  ...noted('always', 'publishEvent multicastEvent registerEvent andEvent fire fireAsync post postSticky publish'),
  ...noted('always', 'send sendAsync convertAndSend convertSendAndReceive syncSend asyncSend sendOneWay'),
  ...noted('always', 'ProducerRecord Queue durable nonDurable'),
  ...noted('with-text', 'with'),
  // Entities and statements
  ...noted('always', 'save saveAll saveAndFlush saveAllAndFlush merge persist findById findAll findAllById'),
  ...noted('always', 'delete deleteAll deleteById deleteAllById remove'),
  ...noted('with-text', 'selectOne selectList selectMap selectCursor insert update'),
  // Views
  ...noted('with-text', 'ModelAndView setViewName view render getRequestDispatcher process getTemplate'),
  ...noted('with-text', 'respondTemplate FreeMarkerContent ThymeleafContent MustacheContent PebbleContent'),
  ...noted('always', 'inflate bind'),
  // Settings
  ...noted('with-text', 'getProperty getRequiredProperty containsProperty getenv property propertyOrNull'),
]);

export const NOTED_PREFIXES: readonly string[] = [
  'R.string.',
  'R.plurals.',
  'R.array.',
  'R.layout.',
  'R.menu.',
  'R.xml.',
  'R.navigation.',
  'R.style.',
];

/** These speak to the compiler alone. They are left out of the details, and do not make a type worth detailing. */
export const SILENT_ANNOTATIONS: ReadonlySet<string> = new Set([
  'Override',
  'Deprecated',
  'SuppressWarnings',
  'Suppress',
  'SafeVarargs',
  'FunctionalInterface',
  'Serial',
  'Nullable',
]);

/** A field or property with one of these is a place, even without an initializer. */
export const PLACE_ANNOTATIONS: ReadonlySet<string> = new Set(
  words(`Value ConfigProperty Column JoinColumn JoinTable OneToOne OneToMany ManyToOne ManyToMany Enumerated TableField
    ColumnInfo NotBlank NotEmpty Size Length Pattern Email Min Max Range Digits DecimalMin DecimalMax Positive
    PositiveOrZero Past PastOrPresent Future FutureOrPresent DateTimeFormat Autowired Inject Resource`),
);
