export { junitReport } from './junit.ts';
export { markdownReport } from './markdown.ts';
export type { CheckOutcome, Report, ReportCheck, ReportSection, ReportTable } from './report.ts';
