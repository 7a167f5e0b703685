import { Get, Param, Query } from '@nestjs/common';
import { AttemptKey, JudgeReliance, RelianceQuery, RunProvenanceView, VerdictsView } from '#contracts';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, Route, TenantController } from '../http/index.ts';
import { Provenance } from './provenance.ts';

@TenantController('Judge provenance')
export class ProvenanceController {
  constructor(private readonly provenance: Provenance) {}

  @Get('eval-runs/:run/provenance')
  @Route({ summary: 'Read who judged a run, and why they were allowed to', needs: 'view', returns: RunProvenanceView })
  ofRun(@CurrentCaller() caller: Caller, @Param('run') run: string): Promise<RunProvenanceView> {
    return this.provenance.ofRun(caller, run);
  }

  @Get('eval-runs/:run/verdicts')
  @Route({
    summary: 'Read what the judge was sent about an attempt, and its replies',
    needs: 'view',
    returns: VerdictsView,
  })
  ofVerdicts(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Query({ schema: AttemptKey }) key: AttemptKey,
  ): Promise<VerdictsView> {
    return this.provenance.ofVerdicts(caller, run, key);
  }

  @Get('judges/:judge/provenance')
  @Route({ summary: 'List the runs and releases that relied on a judge', needs: 'view', returns: JudgeReliance })
  ofJudge(
    @CurrentCaller() caller: Caller,
    @Param('judge') judge: string,
    @Query({ schema: RelianceQuery }) query: RelianceQuery,
  ): Promise<JudgeReliance> {
    return this.provenance.ofJudge(caller, judge, query);
  }
}
