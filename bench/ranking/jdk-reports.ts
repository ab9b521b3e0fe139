const TRACE = `java.time.format.DateTimeParseException: Text '2021-02-30' could not be parsed: Invalid date 'FEBRUARY 30'
	at java.base/java.time.format.DateTimeFormatter.createError(DateTimeFormatter.java:2023)
	at java.base/java.time.format.DateTimeFormatter.parse(DateTimeFormatter.java:1958)
	at java.base/java.time.LocalDate.parse(LocalDate.java:430)
	at com.example.Importer.read(Importer.java:41)
Caused by: java.time.DateTimeException: Invalid date 'FEBRUARY 30'
	at java.base/java.time.LocalDate.create(LocalDate.java:461)
	at java.base/java.time.LocalDate.of(LocalDate.java:273)
	at java.base/java.time.chrono.IsoChronology.resolveYMD(IsoChronology.java:652)
	at java.base/java.time.format.Parsed.resolveFields(Parsed.java:278)
	... 3 more`;

const PROSE = `A zip archive with a long comment cannot be opened

When the comment at the end of an archive is close to its largest size, opening the file fails and says that the central
directory was not found. Other programs list the entries without complaint. Shortening the comment by one byte helps.`;

const CODE = `String.format pads a negative BigDecimal wrongly

With the zero flag and parentheses, Formatter makes the field one character too wide. Values in a HashMap or an
ArrayList print alike, and StringBuilder.append is not involved.

\`\`\`java
List<String> lines = new ArrayList<>();
Map<String, BigDecimal> totals = new HashMap<>();
totals.put("rent", new BigDecimal("-12.5").setScale(2, RoundingMode.HALF_UP));
lines.add(String.format(Locale.ROOT, "%(010.2f", totals.get("rent")));
System.out.println(lines.get(0).length());
\`\`\``;

const POOL = `Tasks are lost when a thread pool shrinks

After setCorePoolSize() lowers the size of a ThreadPoolExecutor, a task in the queue may never run. No exception is thrown,
awaitTermination returns false, and a thread dump shows every worker waiting in LinkedBlockingQueue.take.`;

const LOG = Array.from(
  { length: 300 },
  (_, line) => `12:00:${10 + (line % 50)} WARN [main] c.e.Importer - Unable to read entry ${line} of the key store`,
).join('\n');

/** Invented reports of each kind, for timing only. The last is a long paste of all of them. */
export const JDK_REPORTS = [PROSE, CODE, POOL, TRACE, [POOL, PROSE, CODE, LOG, TRACE].join('\n\n')];
