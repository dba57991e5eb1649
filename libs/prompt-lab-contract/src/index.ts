export * from './conversations';
export * from './operation';
export * from './previews';
export * from './snapshots';
