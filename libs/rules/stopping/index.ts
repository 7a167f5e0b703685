export { drawOrder } from './order.ts';
export { type StopRule, StopWatch } from './stop-watch.ts';
export { seededRandom } from './random.ts';
