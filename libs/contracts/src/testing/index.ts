export * from './builders';
export * from './corpus';
