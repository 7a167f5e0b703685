export * from './chain.ts';
export * from './log-file.ts';
