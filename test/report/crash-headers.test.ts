import { expect, test } from 'vitest';
import { readReport } from '../../src/report/read-report';

const TRACE = 'java.lang.IllegalStateException: No stream\n\tat com.shop.Player.start(Player.java:12)';
const SAID = 'The player closes when I rotate the phone';

test.each([
  [
    'a Markdown list',
    `${SAID}
## Exception
* __User Action:__ ui error
* __Request:__ ACRA report
* __Content Country:__ US
* __App Language:__ en_US
* __Service:__ none
* __Version:__ 0.27.2
* __OS:__ Linux Android 14 - 34
<details><summary><b>Crash log </b></summary><p>

\`\`\`
${TRACE}
\`\`\`
</details>
<hr>`,
  ],
  [
    'debug info',
    `${SAID}\n\n${TRACE}\n\n### Debug info\n\n\`\`\`text
Shop Version = 2.19.1 (3f1c)

Android Version = 14 (SDK 34)
ProductFlavor = play
Device Info = Google | google | shiba
ACRA UUID = 7d1c-44
FSRS = 1.4 (Enabled: false)
Crash Reports Enabled = true
\`\`\``,
  ],
  [
    "ACRA's mail",
    `USER_COMMENT=${SAID}\nAPP_VERSION_NAME=1.4\nANDROID_VERSION=14\nPHONE_MODEL=Pixel 8\nCUSTOM_DATA=\nSTACK_TRACE=${TRACE}`,
  ],
])("a crash reporter's header says nothing: %s", (_, text) => {
  const { title, traces, text: searched } = readReport(text);
  const plain = readReport(`${SAID}\n\n${TRACE}`);
  expect({ title, traces, searched }).toEqual({ title: SAID, traces: plain.traces, searched: plain.text });
});

test('settings, results and requests beside a header stay', () => {
  const header =
    'Device: Pixel\nOS: Android 14\nApp version: 3\nMaxParcels = 3\nActual: 4 parcels\nRequest: GET /parcels';
  const { text } = readReport(`Too many\n\n${header}\n\n\`\`\`\nversion: 3\nbuild: .\nlocale: de\n\`\`\``);
  expect(text).toBe('Too many\nMaxParcels = 3\n4 parcels\nGET /parcels\nversion: 3\nbuild: .\nlocale: de');
});
