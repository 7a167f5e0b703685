import type { Feature } from '../setup/index.ts';
import { MeteredCalls } from './metered-calls.ts';
import { ModelPolicy } from './model-policy.ts';
import { Models } from './models.ts';
import { MonthlyCaps } from './monthly-caps.ts';
import { ReleasedModels } from './released-models.ts';

export { type MeteredCall, MeteredCalls } from './metered-calls.ts';
export { ModelPolicy } from './model-policy.ts';
export { Models, stopFor } from './models.ts';
export { isReached, MonthlyCaps, type MonthStanding, readBooks, saveOwnCap } from './monthly-caps.ts';
export { INSTALLATION, ReleasedModels } from './released-models.ts';
export { cutOffThisMonth, linesByMonth, linesOfMonth, type Sums } from './spending-lines.ts';
export { addSpending, type Books, books, HAS_OWN_CAP, PRESENT_MONTH, spendingRows } from './spending-statement.ts';

export const modelPolicy: Feature = { providers: [Models, ModelPolicy, MonthlyCaps, MeteredCalls, ReleasedModels] };
