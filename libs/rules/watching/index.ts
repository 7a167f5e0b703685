export * from './cusum.ts';
export * from './drop.ts';
export * from './live-case.ts';
export * from './masking.ts';
export { DAY_MS, dayAfter, daysIn, daysWithout, PERIOD_DAYS, timesInUse } from './periods.ts';
