/** What a prompt shows, read from its text as a model would have to. */
export interface Shown {
  /** The first line of the report. */
  title: string;
  /** The methods whose code is shown, in order, without those that only lie on the way. */
  methods: { label: string; lines: string[] }[];
  /** The labels in the numbered list of candidates or of leads. */
  listed: string[];
  actions: string[];
}

const HEADING = /^(?:\d+\. |Step \d+: )?(.+?)(?: - .*)?$/;
const LISTED = /^\d+\. (.+?) [|-] /gm;

export function readPrompt(prompt: string): Shown {
  const source = prompt.slice(
    prompt.lastIndexOf('\n<source>\n') + '\n<source>'.length,
    prompt.lastIndexOf('\n</source>'),
  );
  const [code = '', leads] = source.split(/\n\nLeads from .*:\n/);
  const [list = '', ...sections] = code.split('\n### ');
  return {
    title: /^<report>\n(.*)/m.exec(prompt)?.[1] ?? '',
    methods: sections
      .filter((section) => !section.startsWith('On the way: '))
      .map((section) => {
        const [heading = '', ...lines] = section.split('\n').map((line) => line.trim());
        return { label: HEADING.exec(heading)?.[1] ?? '', lines: lines.filter((line) => !/^(\/[/*]|\*|@)/.test(line)) };
      }),
    listed: [...(leads ?? list).matchAll(LISTED)].map(([, label = '']) => label),
    actions: /must be one of: (.*)\.$/.exec(prompt)?.[1]?.split(', ') ?? [],
  };
}
