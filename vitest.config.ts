import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [...configDefaults.exclude, 'test/real-agents/**', 'test/fixtures/**'],
    globalSetup: 'test/support/build-first.ts',
    setupFiles: 'test/support/scratch-home.ts',
    // Tests start real processes. The limit only ends a hang; speed is measured by the benchmarks.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
