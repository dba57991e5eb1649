import { readFileSync } from 'node:fs';
import type { Config } from 'jest';

const { compilerOptions } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8')) as {
  compilerOptions: { paths: Record<string, [string]> };
};

const shared = {
  testEnvironment: 'node',
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/tools'],
  transform: {
    '\\.ts$': '@swc/jest',
    '\\.(prompt\\.md|yml)$': '<rootDir>/tools/build/jest-text-transform.cjs',
  },
  moduleNameMapper: Object.fromEntries(
    Object.entries(compilerOptions.paths).map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`]),
  ),
  setupFiles: ['reflect-metadata'],
} satisfies Config;

/** Real Kafka, Temporal and S3, started once for the whole run. */
const onRealServers = {
  ...shared,
  globalSetup: '<rootDir>/tools/e2e/global-setup.cjs',
  globalTeardown: '<rootDir>/tools/e2e/global-teardown.cjs',
} satisfies Config;

/** The same, and the built apps. */
const onBuiltApps = {
  ...onRealServers,
  globalSetup: '<rootDir>/tools/e2e/global-setup-with-apps.cjs',
} satisfies Config;

export default {
  testTimeout: 300_000,
  projects: [
    { ...shared, displayName: 'unit', testRegex: '(?<!\\.int|\\.e2e|\\.slow)\\.spec\\.ts$' },
    { ...onRealServers, displayName: 'integration', testRegex: '\\.int\\.spec\\.ts$' },
    { ...onBuiltApps, displayName: 'e2e', testRegex: '\\.e2e\\.spec\\.ts$' },
    { ...onBuiltApps, displayName: 'slow', testRegex: '\\.slow\\.spec\\.ts$' },
  ],
} satisfies Config;
