export * from './builders';
export * from './corpus';
export * from './wire-vectors';
export * from './envelopes';
