export type { Analysis, Findings } from './analysis.ts';
export * from './audit/index.ts';
export { readCases } from './cases/collect.ts';
export { readDocument } from './documents/document.ts';
export * from './evidence/index.ts';
export * from './exports/index.ts';
export * from './reports/index.ts';
export { analyseTestSet } from './test-set.ts';
export { wellFormed } from './well-formed.ts';
