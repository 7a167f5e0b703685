import { Body, Get, Param, Post, Query } from '@nestjs/common';
import {
  AttemptKey,
  AttemptQuery,
  AttemptView,
  NewDerivedRun,
  NewRun,
  type Page,
  pageOf,
  RunQuery,
  RunSummary,
  RunView,
  TraceView,
} from '#contracts';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, IdempotencyKey, Route, TenantController } from '../http/index.ts';
import { Runs } from './runs.ts';

@TenantController('Runs')
export class RunsController {
  constructor(private readonly runs: Runs) {}

  @Post('services/:service/eval-runs')
  @Route({ summary: 'Start a run', needs: 'run', returns: RunView, status: 202 })
  start(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Body({ schema: NewRun }) body: NewRun,
    @IdempotencyKey() idempotencyKey?: string,
  ): Promise<RunView> {
    return this.runs.start(caller, service, { idempotencyKey, ...body });
  }

  @Get('eval-runs')
  @Route({ summary: 'List runs, newest first', needs: 'view', returns: pageOf(RunSummary) })
  list(@CurrentCaller() caller: Caller, @Query({ schema: RunQuery }) query: RunQuery): Promise<Page<RunSummary>> {
    return this.runs.list(caller, query);
  }

  @Get('eval-runs/:run')
  @Route({ summary: 'Read a run', needs: 'view', returns: RunView })
  get(@CurrentCaller() caller: Caller, @Param('run') run: string): Promise<RunView> {
    return this.runs.get(caller, run);
  }

  @Get('eval-runs/:run/attempts')
  @Route({ summary: "List a run's attempts", needs: 'view', returns: pageOf(AttemptView) })
  attempts(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Query({ schema: AttemptQuery }) query: AttemptQuery,
  ): Promise<Page<AttemptView>> {
    return this.runs.attempts(caller, run, query);
  }

  @Get('eval-runs/:run/trace')
  @Route({ summary: "Read the steps behind one attempt's answers", needs: 'view', returns: TraceView })
  trace(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Query({ schema: AttemptKey }) key: AttemptKey,
  ): Promise<TraceView> {
    return this.runs.trace(caller, run, key);
  }

  @Post('eval-runs/:run/cancel')
  @Route({ summary: 'Cancel a run', needs: 'run', returns: RunView })
  cancel(@CurrentCaller() caller: Caller, @Param('run') run: string): Promise<RunView> {
    return this.runs.cancel(caller, run);
  }

  @Post('eval-runs/:run/derived-runs')
  @Route({
    summary: 'Resume a run, retry its errors or judge it again, as a new run',
    needs: 'run',
    returns: RunView,
    status: 202,
  })
  derive(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Body({ schema: NewDerivedRun }) body: NewDerivedRun,
    @IdempotencyKey() idempotencyKey?: string,
  ): Promise<RunView> {
    return this.runs.derive(caller, run, { idempotencyKey, ...body });
  }
}
