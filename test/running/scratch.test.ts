import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withWrittenResults } from '../../src/running/results/written-results';
import { Scratch } from '../../src/running/scratch/scratch';
import { commandLine, whyNotStarted } from '../../src/running/scratch/shell';
import { installDirectory, temporaryFolder, writeFiles } from '../support/paths';

async function openScratch() {
  const scratch = await Scratch.open({ installDirectory });
  onTestFinished(() => scratch.close());
  return scratch;
}

test.runIf(process.platform === 'linux').each([
  ['leaves its session, its parent and its folder', 'cd / && setsid'],
  ['clears its environment too', 'setsid env -i'],
])('a daemon that %s ends at the time limit', async (_, prefix) => {
  const scratch = await openScratch();
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void (vi.useRealTimers(), server.close()));
  await once(server, 'listening');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const daemon = commandLine([process.execPath, '-e', `require('net').connect(${server.address().port}, '127.0.0.1')`]);
  const result = scratch.run(`(${prefix} ${daemon} >/dev/null 2>&1 &); sleep 1000`, { directory: scratch.folder });
  const [socket] = await once(server, 'connection');
  const ended = new Promise((resolve) =>
    socket
      .on('error', () => {})
      .on('close', resolve)
      .resume(),
  );
  vi.advanceTimersByTime(300_000);
  await ended;
  expect(await result).toMatchObject({ timedOut: true });
});

test('each word reaches the program as it is', async () => {
  const scratch = await openScratch();
  const words = ['-Dtest=A$B#adds two', "it's", '$(echo x)', '`x`', '%PATH%', 'a&b', '#c', '*'];
  writeFileSync(join(scratch.folder, 'show.js'), 'console.log(JSON.stringify(process.argv.slice(2)))');
  const { output } = await scratch.run(commandLine([process.execPath, 'show.js', ...words]), {
    directory: scratch.folder,
  });
  expect(JSON.parse(output)).toEqual(words);
});

test.each([
  ['mvn test', "'mvn' is not recognized as an internal or external command,\noperable program or batch file.", true],
  ['cd app && mvn test', 'Der Befehl "mvn" ist entweder falsch geschrieben oder\nkonnte nicht gefunden werden.', true],
  ['./gradlew test', "'.' 不是内部或外部命令，也不是可运行的程序\n或批处理文件。", true],
  ['mvn test', "FAIL expected 'a'\n1 failed", false],
])('cmd exits with 1 whether %s is missing or fails', (command, output, isMissing) => {
  expect(whyNotStarted(command, { exitCode: 1, timedOut: false, output }, 'win32') !== undefined).toBe(isMissing);
});

test('only the JUnit XML that a run writes counts', async () => {
  const report = (name: string) => `<testsuite><testcase classname="T" name="${name}"/></testsuite>`;
  const folder = temporaryFolder({ 'target/surefire-reports/TEST-Old.xml': report('stale') });
  const { tests } = await withWrittenResults(folder, async () => {
    writeFiles(folder, {
      'app/build/test-results/test/TEST-New.xml': report('fresh'),
      'target/test-classes/TEST-Sample.xml': report('sample'),
    });
    return {};
  });
  expect(tests.map(({ name }) => name)).toEqual(['fresh']);
});
