export const REPORT_ERRORS = {} as const;
