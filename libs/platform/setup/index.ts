export { bytesOf, firstRows, inParts, PAGE_BYTES, PART_BYTES, whileRead } from './byte-budget.ts';
export { columnsOf } from './columns.ts';
export { type Access, Configuration, type EvalOptions, unknownEnvironment, unknownJudge } from './configuration.ts';
export { sha256 } from './digest.ts';
export { discoverByName } from './discovery.ts';
export type { Feature } from './feature.ts';
export { poll } from './poll.ts';
export { VERSION } from './version.ts';
