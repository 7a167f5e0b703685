export { comparisonFile } from './comparison-file.ts';
export { type ExportedFile, fileOf, MEDIA_TYPES } from './file.ts';
export { runFile } from './run-file.ts';
export { templateFile } from './template.ts';
export { testSetFile } from './test-set-file.ts';
