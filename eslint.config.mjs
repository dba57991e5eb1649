import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import jest from 'eslint-plugin-jest';
import hooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const PURE = ['layer:pure'];
const ADAPTERS = [...PURE, 'layer:runtime', 'layer:adapter'];
const LIBRARIES = [...ADAPTERS, 'layer:workflows', 'layer:service'];
const OUTSIDE_WORLD = ['@nestjs/*', '@aws-sdk/*', '@temporalio/client', '@temporalio/worker', 'pino'];

const depConstraints = [
  { sourceTag: 'layer:pure', onlyDependOnLibsWithTags: PURE, bannedExternalImports: OUTSIDE_WORLD },
  { sourceTag: 'layer:workflows', onlyDependOnLibsWithTags: PURE, bannedExternalImports: OUTSIDE_WORLD },
  { sourceTag: 'layer:runtime', onlyDependOnLibsWithTags: [...PURE, 'layer:runtime'] },
  { sourceTag: 'layer:adapter', onlyDependOnLibsWithTags: [...PURE, 'layer:runtime'] },
  { sourceTag: 'layer:service', onlyDependOnLibsWithTags: LIBRARIES },
  { sourceTag: 'layer:app', onlyDependOnLibsWithTags: LIBRARIES },
  { sourceTag: 'layer:tool', onlyDependOnLibsWithTags: ['*'] },
];

export default defineConfig(
  globalIgnores(['dist', '.cis', '.nx', 'coverage']),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { '@nx': nx },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }] },
  },
  {
    files: ['**/*.ts', '**/*.tsx'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: './tsconfig.base.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // Contract classes describe plain JSON and are never instantiated, so a literal or a spread is a whole one.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    // Browser code. Only a .tsx file may touch the DOM, so that every .ts file can be tested under Node.
    files: ['**/*.tsx'],
    languageOptions: { parserOptions: { project: './apps/prompt-lab-api/browser/tsconfig.json' } },
    plugins: { hooks },
    rules: {
      'no-console': 'error',
      'hooks/rules-of-hooks': 'error',
      'hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: '[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]',
          message: 'Chat text must stay text: render it with <Text>.',
        },
      ],
    },
  },
  {
    // Services write through the logger, which takes no free text.
    files: ['apps/**/*.ts', 'libs/**/*.ts'],
    rules: { 'no-console': 'error' },
  },
  {
    files: ['**/*.ts'],
    ignores: ['libs/kafka/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { name: 'kafkajs', message: 'kafkajs is unmaintained: use @cis/kafka.' },
      ],
    },
  },
  {
    files: ['**/*.{spec,suite}.ts'],
    extends: [jest.configs['flat/recommended']],
    rules: { 'jest/expect-expect': ['error', { assertFunctionNames: ['expect', 'expect*'] }] },
  },
  // A suite is a part of a spec, which imports it so that both share one system.
  { files: ['**/*.suite.ts'], rules: { 'jest/no-export': 'off' } },
);
