import type { Scenario } from '../bench.ts';
import { deciding } from './deciding.ts';
import { stored } from './stored.ts';

/** In the order that they run: those with targets first. */
export const SCENARIOS: Record<string, Scenario> = { stored, deciding };
