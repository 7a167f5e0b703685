import { COMPARISON_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Comparisons } from './comparisons.ts';
import { Parities } from './parities.ts';

export const ComparisonsController = controller(
  COMPARISON_ROUTES,
  [Comparisons, Parities],
  (comparisons, parities) => ({
    'GET /eval-runs/:run/comparison': (caller, { run, query }) => comparisons.compare(caller, run, query),
    'GET /eval-runs/:run/parity': (caller, { run, query }) => parities.of(caller, run, query),
  }),
);
