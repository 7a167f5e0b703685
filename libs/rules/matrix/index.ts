export { cheapestOf, perThousand } from './cheapest.ts';
export { differenceOver, metricsOver } from './figures.ts';
export { regressionVerdict } from './regression.ts';
