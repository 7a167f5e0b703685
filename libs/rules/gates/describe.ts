import type { Rule } from '#contracts';
import { explain, type Language, translate } from '#i18n';
import { evaluatorLabel } from '../scoring/index.ts';

/** The rule as a sentence, which always names its basis. */
export function describeRule(language: Language, rule: Rule): string {
  const narrowing = [
    rule.split && translate(language, `gates.rule.${rule.split}`),
    rule.tag && translate(language, 'gates.rule.tag', { value: rule.tag }),
    rule.language && translate(language, 'gates.rule.language', { value: rule.language }),
  ].filter(Boolean);
  const demand = translate(language, rule.kind === 'parity' ? 'variants.rule' : `gates.rule.${rule.kind}`, {
    metric: explain(language, evaluatorLabel(rule.metric)),
    cases: narrowing.length > 0 ? `${rule.testSet} (${narrowing.join(', ')})` : rule.testSet,
    ...(rule.kind === 'threshold' ? { min: rule.min } : { margin: rule.margin * 100 }),
  });
  const measured = translate(language, `gates.rule.${rule.basis}`, { demand });
  const sentence = rule.requireCalibratedJudge
    ? translate(language, 'gates.rule.calibrated', { rule: measured })
    : measured;
  return rule.advisory ? translate(language, 'gates.rule.advisory', { rule: sentence }) : sentence;
}
