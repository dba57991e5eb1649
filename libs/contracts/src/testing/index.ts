export * from './builders';
export * from './corpus';
export * from './wire-vectors';
