export * from './cusum.ts';
export * from './drop.ts';
export * from './live-case.ts';
export * from './masking.ts';
