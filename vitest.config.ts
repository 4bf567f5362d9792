import { defineConfig } from 'vitest/config';

// The limits only catch a hang. They are far above what any test needs, so that a busy machine fails none.
const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...limits,
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/e2e/**'],
          execArgv: ['--disable-warning=ExperimentalWarning'],
        },
      },
      {
        test: {
          ...limits,
          name: 'e2e',
          include: ['tests/e2e/**/*.test.ts'],
          globalSetup: 'build/e2e-setup.ts',
          // Windows compete for the keyboard focus, so they open one at a time and after the other tests.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
