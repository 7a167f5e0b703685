import { EvidenceFormat, PeriodQuery } from '../api/evidence.ts';
import type { RouteGroup } from './route.ts';

export const PERIOD_REPORT_ROUTES = {
  name: 'PeriodReports',
  tag: 'Evidence files',
  routes: {
    'GET /services/:service/period-report': {
      id: 'file',
      summary: 'Download a signed report of how a service was released and watched in a period',
      needs: 'audit',
      query: PeriodQuery,
      formats: EvidenceFormat.options,
    },
  },
} satisfies RouteGroup;
