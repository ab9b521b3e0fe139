import { encodeXML } from 'entities';

type Respell = (text: string) => string;

const FRAME = /^(\t+)at (?:[\w.]+\/)?(?:([\w.]+)\.)([\w$]+)\.([\w$<>]+)\((\w+\.java):(\d+)\)$/gm;

const eachLine = (respell: (line: string, index: number) => string) => (text: string) =>
  text.split('\n').map(respell).join('\n');
const prefixed = (prefix: string) => eachLine((line, index) => prefix.replaceAll('§', String(index * 7)) + line);
const eachFrame = (replacement: string) => (text: string) => text.replace(FRAME, replacement);
const cutAt = (column: number) => eachLine((line) => line.match(new RegExp(`.{1,${column}}`, 'g'))?.join('\n') ?? '');
const wrappedAt = (column: number) =>
  eachLine((line) =>
    line.replace(new RegExp(`(?=.{${column + 1}})(.{1,${column}}|\\S+)(?: |$)`, 'g'), '$1\n').trimEnd(),
  );
const quotedPrintable = eachLine((line) =>
  line.replace(/[=\t]/g, (character) => (character === '=' ? '=3D' : '=09')).replace(/(.{75})(?=.)/g, '$1=\n'),
);
const upsideDown = (text: string) => text.split('\n').reverse().join('\n');
const logRecord = (trace: string) => JSON.stringify({ '@timestamp': '2025-03-11T02:00:04Z', stack_trace: trace });
const containerLog = eachLine((line) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: '2025-03-11' }));

/** Ways to wrap a trace. The title and the prose above it stay as they are. */
export const traceRespellings: Record<string, Respell> = {
  'terminal colours': eachLine((line) => `\x1b[0m\x1b[31m${line.replace('(', '(\x1b[1;4m')}\x1b[m\x1b[K`),
  'colours without the escape character': eachLine((line) => `[31m${line}[0m`),
  'colours in JSON': (trace) => logRecord(eachLine((line) => `\x1b[31m${line}\x1b[0m`)(trace)),
  'Docker Compose': prefixed('depot-1  | '),
  "Docker's JSON file": containerLog,
  "a JSON record in Docker's JSON file": (trace) => containerLog(logRecord(trace)),
  containerd: prefixed('2025-03-11T09:14:02.551204§Z stderr F '),
  journald: prefixed('Mar 11 09:14:02 shop-host java[4127]: '),
  'RFC 5424 syslog': prefixed('<11>1 2025-03-11T09:14:02.§Z host depot 4127 - - '),
  'syslog octal escapes': (trace) =>
    `Mar 11 09:14:02 host depot[1]: ${trace.replaceAll('\n', '#012').replaceAll('\t', '#011')}`,
  'GitHub Actions': prefixed('build\tRun tests\t2025-03-11T09:14:02.55§Z '),
  Jenkins: prefixed('[2025-03-11T09:14:02.§Z] '),
  TeamCity: prefixed('[09:14:02]W:\t [Step 1/2] '),
  Maven: prefixed('[ERROR] '),
  Ant: prefixed('    [junit] '),
  Heroku: prefixed('2025-03-11T09:14:02.§+00:00 app[web.1]: '),
  'Cloud Foundry': prefixed('   2025-03-11T09:14:02.55+0000 [APP/PROC/WEB/0] ERR '),
  WildFly: prefixed('09:14:02,551 ERROR [stderr] (default task-1) '),
  'a service wrapper': prefixed('INFO   | jvm 1    | 2025/03/11 09:14:02 | '),
  'a Minecraft server': prefixed('[09:14:02] [Server thread/WARN]: '),
  'brief logcat': prefixed('W/System.err( 4127): '),
  'Android Studio': prefixed('2025-03-11 09:14:02.551  4127-4127  AndroidRuntime   com.example.depot    E  '),
  'grep with line numbers': prefixed('logs/depot.log-1§-'),
  'numbered lines': prefixed('§: '),
  'a hash that differs on each line': eachLine((line, index) => `${(index * 7919 + 43981).toString(16)} ${line}`),
  'a code comment': prefixed('// '),
  'a list': prefixed('- '),
  'a diff': prefixed('+'),
  'a table': eachLine((line) => `| ${line} |`),
  'a box': eachLine((line) => `│ ${line} │`),
  'a JSON string': (trace) => JSON.stringify(trace),
  'JSON escaped twice': (trace) => JSON.stringify({ payload: logRecord(trace) }),
  'a JSON string escaped twice': (trace) => JSON.stringify(JSON.stringify(trace)),
  'JSON that was cut off': (trace) => logRecord(trace).slice(0, -2),
  'JSON with escaped slashes and brackets': (trace) =>
    JSON.stringify(trace).replaceAll('/', '\\/').replaceAll('<', '\\u003c').replaceAll('>', '\\u003e'),
  'JSON with Windows line ends': (trace) => logRecord(trace.replaceAll('\n', '\r\n')),
  'an indented JSON error response': (trace) => JSON.stringify({ status: 500, trace }, null, 2),
  'a JSON array of lines': (trace) => JSON.stringify({ stackTrace: trace.split('\n') }, null, 2),
  logfmt: (trace) => `ts=2025-03-11T09:14:02Z level=error stack=${JSON.stringify(trace)}`,
  'a Java string': eachLine((line) => `    ${JSON.stringify(`${line}\n`)} +`),
  'a JUnit XML result': (trace) => `<testcase name="a">\n<error type="x">${encodeXML(trace)}</error>\n</testcase>`,
  CDATA: (trace) => `<log4j:throwable><![CDATA[${trace}]]></log4j:throwable>`,
  'XML character references': (trace) => encodeXML(trace).replaceAll('\n', '&#10;').replaceAll('\t', '&#x9;'),
  'HTML escaped twice': (trace) => encodeXML(encodeXML(trace)),
  'HTML line breaks': (trace) => encodeXML(trace).replaceAll('\n', '<br>'),
  'HTML with a span on each line': eachLine((line) => `<span class="line">${encodeXML(line)}</span><br />`),
  'HTML links': eachFrame('$1at $2.$3.$4(<a href="https://example.com/$5#L$6">$5:$6</a>)'),
  'a CSV cell': (trace) => `2025-03-11T09:14:02Z,ERROR,"${trace.replaceAll('"', '""')}",4127`,
  'URL encoding': (trace) => encodeURIComponent(trace),
  'form encoding': (trace) => new URLSearchParams({ t: trace }).toString(),
  'quoted-printable': quotedPrintable,
  base64: (trace) => Buffer.from(trace).toString('base64').replace(/.{76}/g, '$&\n'),
  'a terminal of 80 columns': cutAt(80),
  'a terminal of 41 columns': cutAt(41),
  'a terminal that cuts a log': (trace) => cutAt(100)(prefixed('Mar 11 09:14:02 host java[4127]: ')(trace)),
  'a quoted terminal': (trace) => prefixed('> ')(cutAt(72)(trace)),
  'wrapping at spaces': wrappedAt(60),
  'a break before each location': (trace) => trace.replace(/\((?=\w+\.java)/g, '\n('),
  'a break after a package': (trace) => trace.replace(/(?<=at com\.example\.)/g, '\n'),
  'double spacing': (trace) => trace.replaceAll('\n', '\n\n'),
  'no indentation': (trace) => trace.replaceAll('\t', ''),
  'no line breaks at all': (trace) => trace.replaceAll('\n', ''),
  'bars for line breaks': (trace) => trace.replace(/\n\t*/g, ' | '),
  'line separators': (trace) => trace.replaceAll('\n', '\u2028'),
  'no "at"': (trace) => trace.replaceAll('\tat ', '\t'),
  'a fence': (trace) => `\`\`\`java\n${trace}\n\`\`\``,
  'a fence without line breaks': (trace) => `\`\`\`${trace}\`\`\``,
  'an unclosed fence': (trace) => `\`\`\`\n${trace}`,
  'Markdown links': eachFrame('$1at $2.$3.$4([$5:$6](https://example.com/$5#L$6))'),
  'Markdown escapes': (trace) => trace.replace(/[$<>()_]/g, '\\$&'),
  'Markdown bold': eachFrame('$1at $2.**$3.$4**($5:$6)'),
  'Markdown code spans': eachLine((line) => `\`${line}\``),
  'Jira links': eachFrame('$1at $2.$3.$4([$5:$6|http://$5:$6])'),
  'Jira monospace and colour': eachLine((line) => `{{{color:#de350b}${line}{color}}}`),
  'Slack links': eachFrame('$1at <http://$2|$2>.$3.$4($5:$6)'),
  'full-width punctuation': eachFrame('$1at $2．$3．$4（$5：$6）'),
  'curly quotation marks': (trace) => trace.replace(/"([^"]*)"/g, '“$1”'),
  'soft hyphens': (trace) => trace.replaceAll('.depot', '.de\u00adpot'),
  IntelliJ: eachFrame('$4:$6, $3 ($2)'),
  jdb: eachFrame('  [1] $2.$3.$4 ($5:$6)'),
  Eclipse: eachFrame('\t$3.$4() line: $6\t'),
  'Flight Recorder': eachFrame('$2.$3.$4() line: $6'),
  jhsdb: eachFrame(' - $2.$3.$4() @bci=12, line=$6 (Interpreted frame)'),
  'VS Code': eachFrame('$3.$4() (c:\\My Projects\\depot\\$5:$6)'),
  NetBeans: eachFrame('$2.$3.$4:$6'),
  OpenJ9: (trace) =>
    trace.replace(
      FRAME,
      (_, tabs, path, type, method, file, line) =>
        `4XESTACKTRACE${tabs}at ${path.replaceAll('.', '/')}/${type}.${method}(${file}:${line}(Compiled Code))`,
    ),
  Rollbar: eachFrame('  File "$5", line $6, in $2.$3.$4'),
  Bugsnag: eachFrame('$5:$6 $2.$3.$4'),
  Crashlytics: (trace) =>
    `Fatal Exception: ${eachFrame('       at $2.$3.$4 ($5:$6)')(trace).replaceAll('Caused by:', 'Caused by').replace('Exception in thread "main" ', '')}`,
  'a table of frames': eachFrame('    $4    N    $2.$3:$6'),
  'a Markdown table of frames': eachFrame('| $2.$3 | $4 | $5 | $6 |'),
  'the newest line first': upsideDown,
  'a log with the newest line first': (trace) => upsideDown(prefixed('2025-03-11T09:14:02.§Z stderr F ')(trace)),
  'abbreviated packages': (trace) => trace.replace(/at com\.example\.depot\./g, 'at c.e.d.'),
  'a package cut off': (trace) => trace.replace(/at com\.exa/g, '…'),
  'a shaded package': (trace) => trace.replace(/at com\.example/g, 'at org.host.libs.com.example'),
  "JBoss's class loaders": (trace) => trace.replace(/at com\./g, 'at deployment.depot-1.4.war//com.'),
};

/** Ways to wrap a whole report. */
export const reportRespellings: Record<string, Respell> = {
  'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
  'doubled carriage returns': (text) => text.replaceAll('\n', '\r\r\n'),
  'trailing spaces': eachLine((line) => `${line}  `),
  'empty lines first': (text) => `\n\n \n${text}`,
  indentation: prefixed('    '),
  'quoted twice': prefixed('>> '),
  'a fence round everything': (text) => `\`\`\`\n${text}\n\`\`\``,
  'a Markdown heading and a label': (text) => `# [Bug]: ${text}`,
  'a JSON string': (text) => JSON.stringify(text),
  "a tracker's JSON": (text) =>
    JSON.stringify({ number: 7, title: text.split('\n')[0], body: text.replace(/.*\n\n/, '') }),
  'a web page': (text) =>
    `<!DOCTYPE html><html><head><style>p { color: red }</style></head><body><!-- note -->${encodeXML(text)
      .split('\n\n')
      .map((part, index) => (index < 2 ? `<p>${part}</p>` : `<pre>${part}</pre>`))
      .join('')}</body></html>`,
  'a saved mail': (text) =>
    `From: desk@example.com\nTo: team@example.com,\n  shop@example.com\nSubject: Re: Fwd: ${quotedPrintable(
      text.replace('\n', '\nContent-Transfer-Encoding: quoted-printable\n'),
    )}\n\n--  \nThe support desk`,
  'an issue template': (text) => {
    const [title, prose, trace] = text.split('\n\n');
    return `${title}\n\n**Describe the bug**\n<!-- Say what\n\`\`\`\nhappened -->\n${prose}\n\n## Expected behavior\nA clear and concise description of what you expected.\n\n- [ ] Discounts\n- [x] I have searched for duplicates\n\nOS: Linux\nJava version: 17\n\n### Stack trace\n~~~\n${trace}\n~~~\n![screen](https://example.com/a.png)`;
  },
};
