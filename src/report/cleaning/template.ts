import type { Line } from './line';

const SECTION_NAMES = [
  '(?:(?:bug|issue|problem|short|detailed) )?(?:description|summary|report|details)',
  'describe (?:the (?:bug|issue|problem)|what you expect(?: in detail)?)',
  '(?:steps|how|code|test case) (?:to|for) (?:reproduce|repro)(?: (?:it|this|the (?:bug|issue|problem|behaviou?r)))?',
  'what are the steps to reproduce(?: (?:it|this|the)(?: (?:bug|issue|problem))?)?|checked for duplicates|research',
  '(?:\\(optional\\) )?anything else(?: (?:you want|you.d like|we need) to (?:share|add|know))?',
  'to reproduce|repro(?:duction|ducer)?(?: steps)?|steps|minimal (?:reproducible )?example',
  '(?:expected|actual|current|observed)(?: (?:behaviou?r|results?|output|outcome))?',
  'what (?:went wrong|happened(?: instead)?|did you (?:do|expect(?: to (?:happen|see))?|see instead)|you expected(?: to happen)?)',
  '(?:additional|other|more|further) (?:context|information|info|details|notes)|context|notes?',
  '(?:relevant |error )?(?:logs?|log output|output)|(?:full )?(?:stack ?)?trace|screenshots?|attachments?',
  'exceptions?(?=[*_ ]{0,4}$)|crash (?:log|report)s?|debug info(?:rmation)?|device(?: info(?:rmation)?)?(?=[*_: ]{0,5}$)',
  'before you (?:file|submit|start)|checklist|prerequisites|search before asking|code of conduct',
  '(?:your )?environment|system(?: information)?|(?:tested |affected )?versions?(?: information)?',
  '(?:possible|suggested|proposed) (?:fix|solution)|workaround|problem|title',
  '复现步骤|重现步骤|期望结果|预期结果|实际结果|问题描述',
];
const SECTION = new RegExp(`^[*_ ]{0,4}(?:${SECTION_NAMES.join('|')})(?:[*_ ?.]{0,5}$|[*_]{0,2}:[*_ ]{0,9})`, 'i');

const FIELD_NAMES =
  'os|operating system|platform|browser|(?:\\w{1,20} )?version|jdk|jvm|affects(?: version/s)?|fix version/s|priority|severity|assignee|reporter|labels|created|updated|milestone';
const STOCK_LINES = [
  '(?:[-*+] )?(?:\\[ ?\\]|☐) .*',
  '(?:[-*+] )?\\[x\\] (?:\\(optional\\) )?(?:I|I.ve|I.m|my|yes|this issue)\\b.*',
  '_?No response_?|n/a|\\d{1,2}\\.|[-=_*|: ]{3,200}',
  `(?:[-*] )?(?:${FIELD_NAMES}): .{0,60}`,
  '[-*] (?:version of \\S{1,30}(?: used)?|(?:name|operating system) and version[^:]{0,160}):.{0,60}',
  'what steps will reproduce the problem\\?|what version of the product are you using\\?.{0,40}',
  '(?:what is the expected output\\? ?)?(?:what do you see instead\\?)?',
  '(?:status|resolution): (?:open|new|closed|resolved|reopened|unresolved|fixed|in progress|to do)',
  'please (?:provide|describe|include|attach|paste|fill) (?:any|the|a|an|in|out|your)\\b.{0,200}',
  'a clear and concise description of .{0,100}|if applicable, add .{0,100}|add any other context .{0,100}',
  'is there an existing issue for this\\?|are you willing to submit (?:a )?PR\\?',
  'I have (?:searched|read|checked|downloaded the latest|executed the cli) .{0,200}',
  '(?:hi|hello|hey)(?: all| team| there| everyone)?[,!.]?|(?:many )?thanks[,!.]?|(?:best |kind )?regards,?|cheers,?',
  '[A-Z][A-Z\\d-]{1,30} {1,9}(?:un)?handled {1,9}events .{0,40}',
];
const STOCK_LINE = new RegExp(`^(?:${STOCK_LINES.join('|')})$`, 'i');
const TICKED_BOX = /^[-*+] \[x\] /i;
const FIELD_TABLE = new RegExp(`^\\|\\| ?(?:${FIELD_NAMES}) ?\\|\\|`, 'i');

/** Blanks what an issue template or a tracker wrote, and keeps what the reporter wrote into it. */
export function withoutTemplateText(lines: Line[]): Line[] {
  return lines.map((line, index) => {
    if (line.fence !== undefined || line.log) return line;
    const text = line.text.trim();
    const isFieldTable = FIELD_TABLE.test(text) || (text[0] === '|' && FIELD_TABLE.test(lines[index - 1]?.text ?? ''));
    if (isFieldTable || STOCK_LINE.test(text)) return { text: '' };
    // An assertion prints `expected: <1> but was: <2>`, in lower case.
    if (SECTION.test(text) && !text.startsWith('expected:')) return { text: text.replace(SECTION, '') };
    return TICKED_BOX.test(text) ? { text: text.replace(TICKED_BOX, '') } : line;
  });
}
