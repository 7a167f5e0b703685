import type { Advice, Rule, RuleDecision } from '#contracts';
import type { Message } from '#i18n';
import { adviceOnHistory, adviceOnJudge, adviceOnNewest, adviceOnRuns } from './advice.ts';
import { dropIn } from './change.ts';
import { roundedFigures } from '../figures.ts';
import { type History, countedChains } from './history.ts';
import { barOf, type Measurement } from './measure.ts';
import type { MeasuredSample, Measurer } from './measurer.ts';
import { whyNoScope } from './scope.ts';

export type RuleFinding = Pick<RuleDecision, 'verdict' | 'reason' | 'remedy' | 'remedyRun' | 'result'>;

export interface GateContext {
  environment: string;
  /** How many test sets the gate has. */
  testSets: number;
}

/** What the scores say of a rule. The newest run must pass by itself, and all other results can only count against it. */
export function findingOf(measurer: Measurer, context: GateContext): RuleFinding {
  const { rule, scope, evidence, history } = measurer;
  const params = { environment: context.environment };
  if (scope.length === 0)
    return inconclusive(whyNoScope(rule, evidence.cases), { remedy: { code: 'gates.remedy.change-rule' } });
  if (!evidence.runs.some(({ current, stopped }) => current && !stopped)) {
    const runs = evidence.runs.filter(({ current }) => current);
    return inconclusive({ code: 'gates.reason.no-run', params }, adviceOnRuns(runs, 'run'));
  }
  if (!measurer.baseline)
    return inconclusive({ code: 'gates.reason.other-judge' }, adviceOnJudge(evidence.baselineRuns));

  const newest = measurer.measure(measurer.newest);
  if (rule.kind === 'no-regression' && newest.sample.length === 0) {
    const advice = adviceOnRuns(evidence.baselineRuns, 'run-baseline');
    return inconclusive({ code: 'gates.reason.no-shared-cases', params }, advice);
  }
  if (newest.result.estimate === null) {
    const advice = adviceOnNewest(measurer, newest);
    const { variant } = newest;
    const reason: Message = variant
      ? { code: 'variants.reason.no-pairs', params: { variant } }
      : { code: 'gates.reason.nothing-scored' };
    return { ...inconclusive(reason, advice), result: newest.result };
  }

  const all = history.length > 1 ? measurer.measure(countedChains(history)) : newest;
  const failing = [newest, all].find(({ verdict }) => verdict === 'fail');
  if (failing) return measured(rule, failing);
  if (newest.verdict !== 'pass') return { ...measured(rule, newest), ...adviceOnNewest(measurer, newest) };

  const lowest = all.lower < newest.lower ? all : newest;
  const hold = heldBack(measurer, context, all);
  return hold ? { ...hold, result: lowest.result } : measured(rule, lowest);
}

/** Why earlier or stopped runs hold back the newest run's pass, if they do. */
function heldBack(measurer: Measurer, { testSets }: GateContext, all: Measurement): RuleFinding | undefined {
  const { evidence, history } = measurer;
  if (dropIn(history, evidence.groups, testSets))
    return inconclusive({ code: 'gates.reason.changed' }, { remedy: { code: 'gates.remedy.find-cause' } });
  const hasOthers = [...evidence.runs, ...evidence.baselineRuns].some(({ stopped, later }) => stopped || later);
  if (all.verdict === 'pass' && !hasOthers) return undefined;

  const holds = (some: History): boolean =>
    measurer.passes(some.slice(0, 1)) &&
    measurer.passes(countedChains(some)) &&
    !dropIn(some, evidence.groups, testSets);
  const { known } = measurer;
  if (all.verdict === 'pass' && holds(history) && holds(known)) return undefined;
  const code = all.verdict === 'pass' ? 'gates.reason.stopped-runs' : 'gates.reason.earlier-runs';
  return inconclusive({ code }, adviceOnHistory(measurer, known, holds));
}

export function inconclusive(reason: Message, advice: Advice): RuleFinding {
  return { verdict: 'inconclusive', reason, ...advice };
}

function measured(rule: Rule, { verdict, result, lower, upper, variant = '' }: MeasuredSample): RuleFinding {
  const params = roundedFigures(
    { estimate: result.estimate ?? 0, lower, upper },
    rule.kind === 'threshold' ? 'share' : 'points',
    barOf(rule),
  );
  if (rule.kind === 'parity')
    return { verdict, result, reason: { code: `variants.${rule.basis}.${verdict}`, params: { ...params, variant } } };
  return { verdict, result, reason: { code: `gates.${rule.kind}.${rule.basis}.${verdict}`, params } };
}
