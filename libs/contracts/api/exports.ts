import { z } from 'zod';
import { LANGUAGES } from '#i18n';
import { Id } from './common.ts';

export const TestSetFormat = z.enum(['xlsx', 'csv', 'yaml', 'jsonl']);
export type TestSetFormat = z.infer<typeof TestSetFormat>;

export const ResultFormat = TestSetFormat.exclude(['yaml']);
export type ResultFormat = z.infer<typeof ResultFormat>;

const DownloadQuery = z.strictObject({
  language: z
    .enum(LANGUAGES)
    .optional()
    .describe("For a link, which cannot set a header. The request's language by default."),
});

export const TestSetExportQuery = DownloadQuery.extend({ format: TestSetFormat.default('xlsx') });
export type TestSetExportQuery = z.input<typeof TestSetExportQuery>;

export const RunExportQuery = DownloadQuery.extend({ format: ResultFormat.default('xlsx') });
export type RunExportQuery = z.input<typeof RunExportQuery>;

export const ComparisonExportQuery = RunExportQuery.extend({
  baseline: Id.optional().describe("The published version's latest completed run, unless one is named."),
});
export type ComparisonExportQuery = z.input<typeof ComparisonExportQuery>;

export const TemplateQuery = DownloadQuery.extend({ format: TestSetFormat.extract(['xlsx']).default('xlsx') });
export type TemplateQuery = z.input<typeof TemplateQuery>;
