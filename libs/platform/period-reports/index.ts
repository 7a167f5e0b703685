import type { Feature } from '../setup/index.ts';
import { PeriodReportsController } from './period-reports.controller.ts';
import { PeriodReports } from './period-reports.ts';

export { PeriodReports };

export const periodReports: Feature = {
  providers: [PeriodReports],
  controllers: [PeriodReportsController],
  exports: [PeriodReports],
};
