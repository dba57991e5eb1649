export * from './conversations';
export * from './erasure';
export * from './experiments';
export * from './operation';
export * from './previews';
export * from './snapshots';
export { promptLabOpenApi } from './openapi';
