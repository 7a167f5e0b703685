export { calibratedJudges } from './agreements.ts';
