import { Body, Post } from '@nestjs/common';
import { LateScore, ScoreReceipt } from '#contracts';
import type { Caller } from '../../access/index.ts';
import { CurrentCaller, Route, TenantController } from '../../http/index.ts';
import { LateScores } from './late-scores.ts';

@TenantController('Runs')
export class LateScoresController {
  constructor(private readonly scores: LateScores) {}

  @Post('scores')
  @Route({ summary: 'Deliver a score that an evaluator left pending', needs: 'run', returns: ScoreReceipt })
  deliver(@CurrentCaller() caller: Caller, @Body({ schema: LateScore }) body: LateScore): Promise<ScoreReceipt> {
    return this.scores.deliver(caller, body);
  }
}
