/** What a prompt shows, read from its text as a model would have to. */
export interface Shown {
  /** The methods whose code is shown, in order. */
  methods: { label: string; lines: string[] }[];
  /** The labels in the numbered list of candidates or of leads. */
  listed: string[];
  /** The reports of the known bugs. */
  bugs: string[];
  /** The place in `methods` of the one that the observer must judge. */
  blamed: number;
  actions: string[];
}

const HEADING = /^(?:\d+\.|Step \d+:) (.+?)(?: - .*)?$/;
const LISTED = /^\d+\. (.+?) [|-] /gm;

export function readPrompt(prompt: string): Shown {
  const source = prompt.slice(
    prompt.lastIndexOf('\n<source>\n') + '\n<source>'.length,
    prompt.lastIndexOf('\n</source>'),
  );
  const [code = '', leads] = source.split(/\n\nLeads from .*:\n/);
  const [list = '', ...sections] = code.split('\n### ');
  return {
    methods: sections.map((section) => {
      const [heading = '', ...lines] = section.split('\n').map((line) => line.trim());
      return { label: HEADING.exec(heading)?.[1] ?? '', lines: lines.filter((line) => !/^(\/[/*]|\*|@)/.test(line)) };
    }),
    listed: [...(leads ?? list).matchAll(LISTED)].map(([, label = '']) => label),
    bugs: [...source.matchAll(/^Bug \d+: (.*)$/gm)].map(([, report = '']) => report),
    blamed: Number(/^Blamed: step (\d+)/m.exec(prompt.slice(prompt.lastIndexOf('\n<notes>\n')))?.[1]) - 1,
    actions: /must be one of: (.*)\.$/.exec(prompt)?.[1]?.split(', ') ?? [],
  };
}
