import { Body, Get, Param, Post, Query } from '@nestjs/common';
import {
  ModelCheckEstimate,
  ModelCheckRequest,
  ModelCheckSummary,
  ModelCheckView,
  ModelReleaseList,
  ModelReleaseView,
  NewModelCheck,
  NewModelRelease,
  NumberQuery,
  type Page,
  pageOf,
} from '#contracts';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, Route, TenantController } from '../http/index.ts';
import { ModelChecks } from './model-checks.ts';
import { ModelReleases } from './model-releases.ts';

@TenantController('Model checks')
export class ModelChecksController {
  constructor(
    private readonly checks: ModelChecks,
    private readonly releases: ModelReleases,
  ) {}

  @Post('model-check-estimates')
  @Route({ summary: 'Estimate a model check, without starting it', needs: 'operate', returns: ModelCheckEstimate })
  estimate(
    @CurrentCaller() caller: Caller,
    @Body({ schema: ModelCheckRequest }) body: ModelCheckRequest,
  ): Promise<ModelCheckEstimate> {
    return this.checks.estimate(caller, body);
  }

  @Post('model-checks')
  @Route({
    summary: 'Confirm an estimate, and check a model across all tenants',
    needs: 'operate',
    returns: ModelCheckView,
    status: 202,
  })
  start(
    @CurrentCaller() caller: Caller,
    @Body({ schema: NewModelCheck }) body: NewModelCheck,
  ): Promise<ModelCheckView> {
    return this.checks.start(caller, body);
  }

  @Get('model-checks')
  @Route({ summary: 'List model checks', needs: 'operate', returns: pageOf(ModelCheckSummary) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: NumberQuery }) query: NumberQuery,
  ): Promise<Page<ModelCheckSummary>> {
    return this.checks.list(caller, query);
  }

  @Get('model-checks/:check')
  @Route({ summary: 'Read a model check', needs: 'operate', returns: ModelCheckView })
  get(@CurrentCaller() caller: Caller, @Param('check') check: string): Promise<ModelCheckView> {
    return this.checks.get(caller, check);
  }

  @Post('model-checks/:check/cancel')
  @Route({ summary: 'Cancel a model check', needs: 'operate', returns: ModelCheckView })
  cancel(@CurrentCaller() caller: Caller, @Param('check') check: string): Promise<ModelCheckView> {
    return this.checks.cancel(caller, check);
  }

  @Get('model-releases')
  @Route({ summary: 'List the models that need a release', needs: 'operate', returns: ModelReleaseList })
  listReleases(@CurrentCaller() caller: Caller): Promise<ModelReleaseList> {
    return this.releases.list(caller);
  }

  @Post('model-releases')
  @Route({ summary: 'Release a model for all tenants', needs: 'operate', returns: ModelReleaseView })
  release(
    @CurrentCaller() caller: Caller,
    @Body({ schema: NewModelRelease }) body: NewModelRelease,
  ): Promise<ModelReleaseView> {
    return this.releases.release(caller, body);
  }
}
