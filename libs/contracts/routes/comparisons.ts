import { ComparisonQuery, ComparisonView } from '../api/comparisons.ts';
import { ParityQuery, ParityView } from '../api/variants.ts';
import type { RouteGroup } from './route.ts';

export const COMPARISON_ROUTES = {
  name: 'Comparisons',
  tag: 'Runs',
  routes: {
    'GET /eval-runs/:run/comparison': {
      id: 'compare',
      summary: 'Compare a completed run with a baseline',
      needs: 'view',
      query: ComparisonQuery,
      reply: ComparisonView,
    },
    'GET /eval-runs/:run/parity': {
      id: 'parity',
      summary: 'Compare each kind of variant in a completed run with its originals',
      needs: 'view',
      query: ParityQuery,
      reply: ParityView,
    },
  },
} satisfies RouteGroup;
