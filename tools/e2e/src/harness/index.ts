export { startSystem, type SystemOptions } from './start-system';
export type { LogLine, TestApp } from './test-app';
export type { TestSystem } from './test-system';
export type { TestRecord } from './test-topics';
export { waitFor } from './wait-for';
export * from '../control-plane';
