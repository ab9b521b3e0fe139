import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Kuzu's native build must not be loaded in a worker thread, which the other pools would use.
    pool: 'forks',
    // The default leaves one core free, which on two is half. Most tests wait for another process anyway.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
