export { GUARDIAN_PAGE_STYLE_SOURCE, guardianPage, type PageOptions } from './guardian-page';
export type { ReportResult } from './guardian-view';
