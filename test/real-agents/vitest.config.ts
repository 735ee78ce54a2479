import { resolve } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    root: resolve(import.meta.dirname, '../..'),
    include: ['test/real-agents/**/*.test.ts'],
    exclude: configDefaults.exclude,
  },
});
