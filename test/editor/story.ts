// For a file whose tests share one window, each going on from where the last one ended.
import { join } from 'node:path';
import { beforeEach, expect, vi } from 'vitest';
import { installDirectory } from '../support/paths';
import { type Editor, PATIENCE_MILLISECONDS } from './launch-editor';

vi.setConfig({ testTimeout: 5 * PATIENCE_MILLISECONDS });

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: PATIENCE_MILLISECONDS });

/** After one failure the rest would only wait for a state that never came. The screen is kept for a look. */
export function skipAfterFailure(editor: () => Editor) {
  let hasFailed = false;
  beforeEach(({ skip, onTestFailed }) => {
    if (hasFailed) skip();
    onTestFailed(async () => {
      hasFailed = true;
      await editor().page.screenshot({ path: join(installDirectory, '.cache/editor-failure.png') });
    });
  });
}
