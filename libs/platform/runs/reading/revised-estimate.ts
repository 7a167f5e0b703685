import type { RevisedEstimate } from '#contracts';
import { capWarnings, revisedCost } from '#rules';
import { type Caller, reasonFor } from '../../access/index.ts';
import type { RunRow } from '../entities.ts';

/** For a run under way. It reads nothing but the run's row, so it is as quick for any number of attempts. */
export function revisedEstimate(caller: Caller, run: RunRow): RevisedEstimate | undefined {
  if (run.state !== 'running' || run.stop) return undefined;
  // Attempts that only need scoring say nothing of what the others cost.
  if (run.plan.carried?.rescored) return undefined;
  const { plan, progress, evaluation } = run;
  const { total, passed, failed, unscored, errored } = progress.counts;
  const { carried = plan.carried?.answers ?? 0, inheritedUsage } = plan.derivation ?? {};
  const ended = passed + failed + unscored + errored;
  const revised = revisedCost({
    ...progress.usage,
    done: ended - carried,
    left: total - ended,
    concurrency: evaluation.concurrency ?? progress.underWay ?? 0,
    inherited: inheritedUsage ? [...inheritedUsage.answers, ...inheritedUsage.judges] : [],
  });
  if (!revised) return undefined;
  const warnings = capWarnings('cost-cap', plan.maxCost, [revised], []);
  return { ...revised, warnings: warnings.map((warning) => reasonFor(caller, warning)) };
}
