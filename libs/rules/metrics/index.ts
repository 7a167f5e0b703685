export { FIGURES } from './case-values.ts';
export { cellsOf, ConfusionTally } from './confusion-tally.ts';
export { type MetricGroup, MetricsTally } from './metrics-tally.ts';
export { partPassRate } from './part-pass-rate.ts';
