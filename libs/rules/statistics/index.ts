export { type AgreementTable, correctedPassRate, kappa } from './agreement.ts';
export { earlyStop } from './early-stop.ts';
export { clusteredMean, meanInterval, pairedCounts, pairedDifference, passRate } from './means.ts';
export { casesForNoRegression, casesForThreshold, minimumCases, passesNeeded } from './planning.ts';
