export const DOCUMENT_ERRORS = {} as const;
