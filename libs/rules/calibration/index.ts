export { calibrate, describeCalibration, NO_AGREEMENT } from './calibrate.ts';
