import { PERIOD_REPORT_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { PeriodReports } from './period-reports.ts';

export const PeriodReportsController = controller(PERIOD_REPORT_ROUTES, [PeriodReports], (reports) => ({
  'GET /services/:service/period-report': (caller, { service, query }) => reports.export(caller, service, query),
}));
