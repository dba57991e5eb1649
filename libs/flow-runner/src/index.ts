export { assertPromptBudget, worstCaseRunMs } from './budgets';
export { ContentTrustSettings } from './content-trust.settings';
export { FlowRunner, type FlowRunInput, type ReportOverrides } from './flow-runner';
export { FlowRunnerModule, REPORT_SETTINGS } from './flow-runner.module';
export { ReportSettings } from './report.settings';
