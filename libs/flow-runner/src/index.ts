export { assertPromptBudget, worstCaseRunMs } from './budgets';
export { ContentTrustSettings } from './content-trust.settings';
export { FlowRunner, type FlowRunInput } from './flow-runner';
export { FlowRunnerModule, REPORT_SETTINGS } from './flow-runner.module';
export { ReportSettings } from './report.settings';
