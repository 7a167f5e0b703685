import { mean } from 'simple-statistics';
import type { Rule } from '#contracts';
import { countDraws } from '../groups.ts';
import { isPrecision } from '../scoring/index.ts';
import { passesNeeded } from '../statistics/index.ts';
import type { StopRule } from '../stopping/index.ts';
import { publishedBaseline } from './baseline.ts';
import { caseValues } from './case-values.ts';
import type { Evidence } from './evidence.ts';
import { sampleOf } from './samples.ts';
import { scopeOf } from './scope.ts';

/** When a run of the whole test set may stop early because of this rule. Undefined if the rule cannot block. */
export function stopRuleFor(rule: Rule, evidence: Evidence, repetitions: number): StopRule | undefined {
  // Nobody knows beforehand which cases will count in a precision.
  if (rule.advisory || isPrecision(rule.metric)) return undefined;
  const { metric } = rule;
  const scope = scopeOf(rule, evidence.cases);
  // A count of passes says nothing about parity.
  if (rule.kind === 'parity') return undefined;
  const { cases, min } =
    rule.kind === 'threshold' ? { cases: scope, min: rule.min } : belowBaseline(rule, scope, evidence);
  if (cases.length === 0 || min <= 0) return undefined;
  if (metric !== 'pass' || repetitions > 1) return { metric, cases, min };

  const draws = countDraws(cases, evidence.groups);
  // A set too small to pass on its interval is held to the threshold itself, or the run would stop at once.
  const onInterval = rule.kind === 'threshold' && rule.basis === 'interval' ? passesNeeded(draws, min).passes : null;
  return { metric, cases, min, passesNeeded: onInterval ?? Math.ceil(min * draws - 1e-9) };
}

function belowBaseline(
  rule: Rule & { kind: 'no-regression' },
  scope: number[],
  evidence: Evidence,
): { cases: number[]; min: number } {
  const { metric } = rule;
  const values = caseValues(publishedBaseline({ metric, scope, evidence, candidate: [] }) ?? [], metric);
  const cases = scope.filter((index) => values.get(index));
  const level = cases.length > 0 ? mean(sampleOf(cases, evidence.groups, values).map(({ worst }) => worst)) : 0;
  return { cases, min: level - rule.margin };
}
