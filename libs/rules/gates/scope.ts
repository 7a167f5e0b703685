import type { Rule } from '#contracts';
import type { Message } from '#i18n';
import { countDraws, type Groups } from '../groups.ts';
import { FIGURES } from '../metrics/index.ts';
import { classIn, isJudged, isPrecision, recallOf } from '../scoring/index.ts';
import { minimumCases } from '../statistics/index.ts';
import type { GateCase } from './evidence.ts';
import { variantsByKind } from './pairs.ts';

/** The indexes of the cases that a rule covers. Parity covers a whole pair where the rule picks either side. */
export function scopeOf(rule: Rule, cases: GateCase[]): number[] {
  const picked = pickedBy(rule, cases);
  if (rule.kind !== 'parity') return picked;
  const isPicked = new Set(picked);
  const pairs = cases.map(({ variant }, index) => (variant ? [index, ...variant.originals] : []));
  return [...new Set(pairs.filter((pair) => pair.some((index) => isPicked.has(index))).flat())].sort((a, b) => a - b);
}

function pickedBy(rule: Rule, cases: GateCase[]): number[] {
  const indexes: number[] = [];
  const metric = metricOfCases(rule.metric, cases);
  for (const [index, each] of cases.entries()) {
    if (isSelected(rule, each) && (!metric || each.metrics.includes(metric))) indexes.push(index);
  }
  return indexes;
}

/** The metric that a case must list to be covered, if any. Any case with a label may be answered with any class. */
function metricOfCases(metric: string, cases: GateCase[]): string | undefined {
  if (metric === 'pass' || metric === FIGURES) return undefined;
  const recall = isPrecision(metric) && recallOf(classIn(metric) ?? '');
  return recall && cases.some(({ metrics }) => metrics.includes(recall)) ? 'label' : metric;
}

export function restsOnJudges({ metric }: Pick<Rule, 'metric'>): boolean {
  return metric === 'pass' || isJudged({ evaluator: metric });
}

export function whyNoScope(rule: Rule, cases: GateCase[]): Message {
  if (cases.length === 0) return { code: 'gates.reason.unknown-test-set', params: { testSet: rule.testSet } };
  if (!cases.some((each) => isSelected(rule, each))) return { code: 'gates.reason.no-cases' };
  if (pickedBy(rule, cases).length > 0) return { code: 'variants.reason.no-variants' };
  return { code: 'gates.reason.unknown-metric', params: { metric: rule.metric } };
}

/** Why not even a perfect run, or one that equals the published version's, would pass the rule. */
export function whyUnpassable(rule: Rule, cases: GateCase[], groups: Groups = []): Message | undefined {
  const scope = scopeOf(rule, cases);
  const length = countDraws(scope, groups);
  if (length === 0) return whyNoScope(rule, cases);
  if (rule.basis === 'observed') return undefined;
  const level = rule.kind === 'threshold' ? rule.min : 1 - rule.margin;
  if (level === 1) return { code: 'gates.warning.certainty' };
  const needed = minimumCases(level).cases;
  if (rule.kind === 'parity') {
    const kinds = [...variantsByKind(scope, cases)].map(([variant, own]) => ({
      variant,
      count: countDraws(own, groups),
    }));
    const [fewest] = kinds.filter(({ count }) => count < needed).sort((a, b) => a.count - b.count);
    return fewest && { code: 'variants.too-few', params: { ...fewest, needed } };
  }
  const code = rule.kind === 'threshold' ? 'gates.warning.too-few-cases' : 'gates.warning.too-few-to-compare';
  return length < needed ? { code, params: { cases: length, needed } } : undefined;
}

function isSelected({ split, tag, language }: Rule, each: GateCase): boolean {
  return (
    (!split || each.split === split) && (!tag || each.tags.includes(tag)) && (!language || each.language === language)
  );
}
