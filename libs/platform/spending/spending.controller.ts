import { Body, Get, Param, Post, Put, Query } from '@nestjs/common';
import {
  EstimateView,
  MonthlyCapView,
  NewDerivedRun,
  NewEvaluation,
  NewMonthlyCap,
  UsageQuery,
  UsageView,
} from '#contracts';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, Route, TenantController } from '../http/index.ts';
import { Estimates } from './estimates.ts';
import { Spending } from './spending.ts';

@TenantController('Spending')
export class SpendingController {
  constructor(
    private readonly estimates: Estimates,
    private readonly spending: Spending,
  ) {}

  @Post('services/:service/estimates')
  @Route({ summary: 'Estimate an evaluation, without starting it', needs: 'view-usage', returns: EstimateView })
  estimate(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Body({ schema: NewEvaluation }) body: NewEvaluation,
  ): Promise<EstimateView> {
    return this.estimates.ofEvaluation(caller, service, body);
  }

  @Post('eval-runs/:run/estimates')
  @Route({ summary: 'Estimate a derived run, without starting it', needs: 'view-usage', returns: EstimateView })
  estimateDerived(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Body({ schema: NewDerivedRun }) body: NewDerivedRun,
  ): Promise<EstimateView> {
    return this.estimates.ofDerivedRun(caller, run, body);
  }

  @Get('usage')
  @Route({ summary: 'Read spending by month, service and model', needs: 'view-usage', returns: UsageView })
  usage(@CurrentCaller() caller: Caller, @Query({ schema: UsageQuery }) query: UsageQuery): Promise<UsageView> {
    return this.spending.usage(caller, query);
  }

  @Put('usage/monthly-cap')
  @Route({
    summary: 'Set or remove the monthly cap, which also needs manage',
    needs: 'view-usage',
    returns: MonthlyCapView,
  })
  setMonthlyCap(
    @CurrentCaller() caller: Caller,
    @Body({ schema: NewMonthlyCap }) body: NewMonthlyCap,
  ): Promise<MonthlyCapView> {
    return this.spending.setMonthlyCap(caller, body);
  }
}
