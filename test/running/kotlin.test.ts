import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { attachmentOf } from '../../src/protocol/attachments';
import { workspaceOf } from '../repair/team';
import { installDirectory, temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { BUILD_MILLISECONDS, dependency, MAVEN, pom, QUICK_JVM } from './builds';

const KOTLIN = '2.2.21';
const compile = (goal: string, set: string) =>
  `<execution><id>${set}</id><goals><goal>${goal}</goal></goals><configuration><sourceDirs><dir>src/${set}/kotlin</dir></sourceDirs></configuration></execution>`;
const PLUGIN = `<plugin><groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId><version>${KOTLIN}</version>
  <executions>${compile('compile', 'main')}${compile('test-compile', 'test')}</executions></plugin>`;
const LIBRARIES = [
  dependency('org.jetbrains.kotlin', 'kotlin-stdlib', KOTLIN),
  dependency('org.junit.jupiter', 'junit-jupiter', '5.10.2'),
];

const signed = (ofNegative: string) => `inline fun signed(number: Int, size: (Int) -> Int): Int {
    if (number < 0) {
        return ${ofNegative}
    }
    return size(number)
}`;

/** The fault is inlined into another file, and no folder is named after the package. */
const FILES = {
  'pom.xml': pom('shop', `<dependencies>${LIBRARIES.join('')}</dependencies>`, '', PLUGIN),
  'src/main/kotlin/Signs.kt': `package com.shop\n\n${signed('size(-number)')}\n`,
  'src/main/kotlin/Till.kt': `package com.shop

class Till {
    fun balance(amounts: List<Int>) = amounts.sumOf { amount -> signed(amount) { it * 100 } }
    fun unused() = 0
}`,
  'src/test/kotlin/TillTest.kt': `package com.shop
import org.junit.jupiter.api.*
class TillTest {
    @Test fun sales() = Assertions.assertEquals(500, Till().balance(listOf(2, 3)))
    @Nested inner class Refunds {
        @Test fun \`a refund, once booked, doesn't add\`() {
            Assertions.assertEquals(100, Till().balance(listOf(2, -1)))
        }
    }
}`,
};

describeWith(MAVEN, 'with Maven', () => {
  test('a Kotlin test leads to an inline function, and verifies its fix', { timeout: BUILD_MILLISECONDS }, async () => {
    vi.stubEnv('MAVEN_OPTS', QUICK_JVM);
    const { roots, fix } = await workspaceOf(FILES);
    const engine = new Engine({ installDirectory, roots, cacheDirectory: temporaryFolder(), onEvent() {} });
    onTestFinished(() => engine.close());
    const attach = [{ kind: 'test', test: "TillTest.Refunds#a refund, once booked, doesn't add" }];
    const { suspects, warnings, attachments, report } = await engine.locate({
      id: '1',
      report: '',
      attach,
      settings: {},
    });
    expect(warnings).toEqual([]);
    expect(attachmentOf(attachments, 'coverage')!.passingRuns).toBe(1);
    const suspect = suspects.slice(0, 2).find(({ name }) => name.endsWith('signed'));
    expect(suspect).toMatchObject({ lines: [5] });
    expect(suspects.at(-1)).toMatchObject({ name: 'Till.unused' });

    const { command } = attachmentOf(attachments, 'failing-test')!;
    const repair = await fix(
      { report, suspect, check: { command } },
      { 'repair/specialist': `\`\`\`kotlin\n${signed('-size(-number)')}\n\`\`\`` },
    );
    expect(repair).toMatchObject({
      status: 'verified',
      patch: expect.stringContaining('+        return -size(-number)'),
    });
  });
});
