export const SPLIT_ERRORS = {} as const;
