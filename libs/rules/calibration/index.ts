export { calibrate, describeCalibration, NO_AGREEMENT } from './calibrate.ts';
export { confusionRows } from './confusion.ts';
export { correctRun, type DecidedCases } from './correct.ts';
export { majorityLabel } from './majority.ts';
