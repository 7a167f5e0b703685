export * from './public.ts';
// For the server and the command, and not for hosts.
export { ProblemFilter } from './http/index.ts';
export { Diagnostics } from './judging/index.ts';
export { Documents } from './documents/index.ts';
export { Robustness } from './variants/index.ts';
export { Parities } from './comparisons/index.ts';
export { type KeptBaseline, KeptBaselines, runsScoredOtherwise } from './gates/index.ts';
