import { Injectable } from '@nestjs/common';
import { EtterprovError } from '#contracts';
import type { Transaction } from '#database';
import type { Language } from '#i18n';
import { promptVersionOf } from '#rules';
import { Evaluators, type JudgeIdentity, JudgeSelection } from '../../judging/index.ts';
import { Models } from '../../model-policy/index.ts';
import { Configuration } from '../../setup/index.ts';
import { lineOf } from '../entities.ts';
import type { PlannedRun } from '../starting/planner.ts';
import { newestLine, type Source, sourceIn } from './source.ts';

/** Turns the plan of a fresh run into that of a run of only the changed cases. */
@Injectable()
export class Carrier {
  constructor(
    private readonly configuration: Configuration,
    private readonly models: Models,
    private readonly evaluators: Evaluators,
  ) {}

  /** Unless a `language` was asked for, the run keeps the earlier one's, since verdicts in another cannot be kept. */
  async replan(transaction: Transaction, run: PlannedRun, language?: Language): Promise<void> {
    const { plan, progress } = run;
    if (run.positions) throw new EtterprovError('invalid-request', {}, [{ code: 'reuse.refusal.chosen-cases' }]);
    const line = await newestLine(transaction, run);
    const source = sourceIn(line, run.repetitions, plan.servedBefore ?? [], this.configuration.settings.models);
    if (typeof source === 'string') {
      plan.notCarried = source;
      return;
    }
    const [from] = source.runs;
    run.carriedOrigin = lineOf(from);
    run.repetitions = from.repetitions;
    progress.counts.total = plan.testSetCases * from.repetitions;
    plan.language = language ?? from.plan.language;
    this.inheritJudging(run, source);
    const { length: models } = progress.judging.answeredBy;
    plan.carried = { from: from.id, versionId: from.versionId, models, answers: 0, rescored: 0 };
  }

  /** The run lists the earlier judges that it would ask itself, and only their verdicts stand. */
  private inheritJudging({ plan, progress: { judging } }: PlannedRun, source: Source): void {
    const selection = new JudgeSelection(this.models, judging);
    for (const { requested, served } of source.judging.answeredBy) selection.serviceAnswered(requested, served);
    const isAskedToday = ({ host, model, promptVersion, parameters }: JudgeIdentity): boolean =>
      host
        ? judging.enabled && promptVersion === this.evaluators.versionOf(model)
        : model === selection.current() &&
          promptVersion === promptVersionOf(plan) &&
          parameters === this.models.parametersInIdentity(model);
    judging.identities = source.judging.identities.filter(isAskedToday);
  }
}
