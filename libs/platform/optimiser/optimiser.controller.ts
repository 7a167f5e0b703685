import { Body, Get, Param, Post, Put, Query } from '@nestjs/common';
import {
  NewApproval,
  NewOptimisation,
  NewOptimiserSetting,
  OptimisationPreview,
  OptimisationQuery,
  OptimisationSummary,
  OptimisationView,
  OptimiserSetting,
  type Page,
  pageOf,
} from '#contracts';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, Route, TenantController } from '../http/index.ts';
import { Optimisations } from './optimisations.ts';
import { OptimiserSettings } from './optimiser-settings.ts';

@TenantController('Optimiser')
export class OptimiserController {
  constructor(
    private readonly settings: OptimiserSettings,
    private readonly optimisations: Optimisations,
  ) {}

  @Get('optimisations')
  @Route({ summary: 'List optimisations, newest first', needs: 'view', returns: pageOf(OptimisationSummary) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: OptimisationQuery }) query: OptimisationQuery,
  ): Promise<Page<OptimisationSummary>> {
    return this.optimisations.list(caller, query);
  }

  @Get('services/:service/optimiser')
  @Route({ summary: 'Read whether a service has opted in to the optimiser', needs: 'view', returns: OptimiserSetting })
  setting(@CurrentCaller() caller: Caller, @Param('service') service: string): Promise<OptimiserSetting> {
    return this.settings.get(caller, service);
  }

  @Put('services/:service/optimiser')
  @Route({ summary: 'Opt a service in or out', needs: 'manage', returns: OptimiserSetting })
  set(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Body({ schema: NewOptimiserSetting }) body: NewOptimiserSetting,
  ): Promise<OptimiserSetting> {
    return this.settings.set(caller, service, body);
  }

  @Post('services/:service/optimisation-previews')
  @Route({
    summary: 'Say what an optimisation would take, without starting it',
    needs: 'view',
    returns: OptimisationPreview,
  })
  preview(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Body({ schema: NewOptimisation }) body: NewOptimisation,
  ): Promise<OptimisationPreview> {
    return this.optimisations.preview(caller, service, body);
  }

  @Post('services/:service/optimisations')
  @Route({ summary: 'Start a search for better instructions', needs: 'run', returns: OptimisationView, status: 202 })
  start(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Body({ schema: NewOptimisation }) body: NewOptimisation,
  ): Promise<OptimisationView> {
    return this.optimisations.start(caller, service, body);
  }

  @Get('optimisations/:optimisation')
  @Route({ summary: 'Read an optimisation and its proposal', needs: 'view', returns: OptimisationView })
  get(@CurrentCaller() caller: Caller, @Param('optimisation') optimisation: string): Promise<OptimisationView> {
    return this.optimisations.get(caller, optimisation);
  }

  @Post('optimisations/:optimisation/cancel')
  @Route({ summary: 'Cancel an optimisation', needs: 'run', returns: OptimisationView })
  cancel(@CurrentCaller() caller: Caller, @Param('optimisation') optimisation: string): Promise<OptimisationView> {
    return this.optimisations.cancel(caller, optimisation);
  }

  @Post('optimisations/:optimisation/approve')
  @Route({ summary: 'Put the proposed instructions into the draft', needs: 'manage', returns: OptimisationView })
  approve(
    @CurrentCaller() caller: Caller,
    @Param('optimisation') optimisation: string,
    @Body({ schema: NewApproval }) body: NewApproval,
  ): Promise<OptimisationView> {
    return this.optimisations.approve(caller, optimisation, body);
  }

  @Post('optimisations/:optimisation/reject')
  @Route({ summary: 'Reject the proposed instructions', needs: 'manage', returns: OptimisationView })
  reject(@CurrentCaller() caller: Caller, @Param('optimisation') optimisation: string): Promise<OptimisationView> {
    return this.optimisations.reject(caller, optimisation);
  }
}
