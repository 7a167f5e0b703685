import type { CriterionResult, Score } from '#contracts';
import type { Message } from '#i18n';
import type { CatalogueName } from './checks/check.ts';
import { CHECKS, JUDGED_CHECKS } from './checks/index.ts';
import { rubricIn } from './checks/rubric.ts';
import { classIn, isPrecision } from './classes.ts';

export const BUILT_IN_EVALUATORS: readonly string[] = ['contract', ...CHECKS.map(({ name }) => name)];

export function isBuiltInMetric(name: string): boolean {
  return keyOf(name) !== undefined || (rubricIn(name) ?? classIn(name)) !== undefined;
}

function keyOf(name: string): CatalogueName | undefined {
  return name === 'pass' || BUILT_IN_EVALUATORS.includes(name)
    ? (name.replace('judge:', '') as CatalogueName)
    : undefined;
}

/** What to call an evaluator or its metric, `pass` included. A host's evaluator goes by its own name. */
export function evaluatorLabel(name: string): Message {
  const [key, rubric, label] = [keyOf(name), rubricIn(name), classIn(name)];
  if (rubric) return { code: 'scores.rubric.name', params: { name: rubric } };
  if (label) return { code: `scores.class.${isPrecision(name) ? 'precision' : 'recall'}`, params: { name: label } };
  return key ? { code: `scores.names.${key}` } : { code: 'input.custom', params: { text: name } };
}

/** What to call a score. A metric is named for what is good, as in "Criteria met", which is untrue of a failure. */
export function scoreLabel({ evaluator, passed }: { evaluator: string; passed?: boolean | null }): Message {
  if (passed !== false) return evaluatorLabel(evaluator);
  const [key, rubric] = [keyOf(evaluator), rubricIn(evaluator)];
  if (rubric) return { code: 'scores.rubric.failure', params: { name: rubric } };
  const isWorded = key && key !== 'pass' && key !== 'mrr' && key !== 'ndcg';
  return isWorded ? { code: `scores.failures.${key}` } : { code: 'scores.failures.other', params: { name: evaluator } };
}

/** A criterion with its verdict in front. Shown alone, the criterion would read as something the judge found. */
export function criterionLabel({ criterion, verdict, support, level }: Omit<CriterionResult, 'explanation'>): Message {
  if (level) return { code: 'scores.rubric.level', params: { criterion, ...level } };
  if (support) return { code: `scores.claims.${verdict === 'unsure' ? verdict : support}`, params: { criterion } };
  return { code: `scores.verdicts.${verdict}`, params: { criterion } };
}

export function isJudged({ evaluator }: Pick<Score, 'evaluator'>): boolean {
  return JUDGED_CHECKS.some(({ name }) => name === evaluator) || rubricIn(evaluator) !== undefined;
}

/** Its score comes from a judge or a host's evaluator, and not from a built-in check. */
export function isAskedFor(score: Pick<Score, 'evaluator'>): boolean {
  return isJudged(score) || !isBuiltInMetric(score.evaluator);
}

export function isProhibition({ evaluator }: Pick<Score, 'evaluator'>): boolean {
  return ['excludes', 'not-pattern', 'personal-data'].includes(evaluator);
}

export function isPause({ evaluator }: Pick<Score, 'evaluator'>): boolean {
  return evaluator === 'pause';
}
