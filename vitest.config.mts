import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Kuzu's native build must not be loaded in a worker thread, which the other pools would use.
    pool: 'forks',
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
