import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layering } from './build/layering-rule.ts';

const PRODUCT = ['electron/**/*.ts', 'renderer/**/*.{ts,svelte}'];
const TOOL_CONFIGS = ['**/*.config.{js,ts}'];

export default defineConfig(
  globalIgnores(['dist', 'out', '**/*_pb.ts']),
  js.configs.recommended,
  ts.configs.strict,
  { ignores: ['renderer/**'], languageOptions: { globals: globals.node } },
  { files: ['renderer/**'], languageOptions: { globals: globals.browser } },
  {
    name: 'type-checked source',
    files: [...PRODUCT, 'build/**/*.ts'],
    ignores: TOOL_CONFIGS,
    extends: [ts.configs.strictTypeCheckedOnly],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname, extraFileExtensions: ['.svelte'] },
    },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-condition': [
        'error',
        { allowConstantLoopConditions: 'only-allowed-literals' },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  svelte.configs.recommended,
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    rules: {
      eqeqeq: 'error',
      // With noUncheckedIndexedAccess, `values[i]!` is how a loop says that its index is in range.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true, ignoreUsingDeclarations: true },
      ],
    },
  },
  {
    name: 'import rules',
    files: PRODUCT,
    ignores: TOOL_CONFIGS,
    plugins: { warpsheet: { rules: { layering } } },
    rules: { 'warpsheet/layering': 'error' },
  },
);
