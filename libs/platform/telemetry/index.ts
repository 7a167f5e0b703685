import type { Feature } from '../setup/index.ts';
import { Telemetry } from './telemetry.ts';

export { Telemetry } from './telemetry.ts';

export const telemetry: Feature = { providers: [Telemetry] };
