import type { EstimateView, Price } from '#contracts';
import { expectedLedger, sum, summariseUsage } from '#rules';
import { type Caller, reasonFor } from '../access/index.ts';
import type { PlannedRun } from '../runs/index.ts';
import { asFresh, type Forecast, type Forecaster } from './forecast.ts';

/** What runs of only the changed cases save against fresh ones. Nothing for other runs. */
export async function savingOf(
  caller: Caller,
  forecaster: Forecaster,
  runs: PlannedRun[],
  priceOf: (model: string) => Price | undefined,
): Promise<EstimateView['saving']> {
  if (!runs.some(({ plan }) => plan.carried ?? plan.notCarried)) return undefined;
  const [fresh, left]: [Forecast[], Forecast[]] = [[], []];
  for (const run of runs.filter(({ plan }) => plan.carried)) {
    fresh.push(await forecaster.forecast(asFresh(run)));
    left.push(await forecaster.forecast(run));
  }
  const usageOf = (forecasts: Forecast[]): ReturnType<typeof summariseUsage> =>
    summariseUsage(
      expectedLedger(
        forecasts.flatMap(({ answers, judges }) => [...answers, ...judges]),
        priceOf,
      ),
    );
  const [all, rest] = [usageOf(fresh), usageOf(left)];
  return {
    answers: sum(fresh.map(({ asked }) => asked)) - sum(left.map(({ asked }) => asked)),
    calls: all.calls - rest.calls,
    cost: all.cost && { ...all.cost, amount: all.cost.amount - (rest.cost?.amount ?? 0) },
    notices: runs.flatMap(({ plan: { notCarried: code }, testSet }) =>
      code ? reasonFor(caller, { code, params: { testSet } }) : [],
    ),
  };
}
