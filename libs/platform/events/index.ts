import type { Feature } from '../setup/index.ts';
import { EvalEvents } from './events.ts';

export { announce, type EvalEvent, EvalEvents } from './events.ts';

export const events: Feature = { providers: [EvalEvents], exports: [EvalEvents] };
