import { type Rule, USUAL_PARITY_MARGIN } from '#contracts';
import type { Language } from '#i18n';
import { NUMBER } from '../../../shared/spec-form/notations.ts';

export interface EditedRule {
  /** Tells the rules apart while they are added and removed. */
  id: number;
  /** The rule with the last valid amount. The saved amount is kept unrounded until someone types in the field. */
  rule: Rule;
  typed?: string;
}

const FIRST_AMOUNTS = { threshold: 0.9, 'no-regression': 0.05, parity: USUAL_PARITY_MARGIN };

export function percentOf(language: Language, { rule, typed }: EditedRule): string {
  const share = rule.kind === 'threshold' ? rule.min : rule.margin;
  return typed ?? (share * 100).toLocaleString(language, { maximumFractionDigits: 4 });
}

export function isMistyped({ rule, typed }: EditedRule): boolean {
  return typed !== undefined && shareIn(typed, rule.kind) === undefined;
}

export function withPercent(edited: EditedRule, typed: string): EditedRule {
  const share = shareIn(typed, edited.rule.kind);
  return { ...edited, typed, rule: share === undefined ? edited.rule : ruleOf(edited.rule, edited.rule.kind, share) };
}

export function withKind({ id, rule }: EditedRule, kind: Rule['kind']): EditedRule {
  return { id, rule: ruleOf(rule, kind, FIRST_AMOUNTS[kind]) };
}

function ruleOf(
  { testSet, metric, split, tag, language, basis, advisory, requireCalibratedJudge }: Rule,
  kind: Rule['kind'],
  share: number,
): Rule {
  const base = { testSet, metric, split, tag, language, basis, advisory, requireCalibratedJudge };
  return kind === 'threshold' ? { ...base, kind, min: share } : { ...base, kind, margin: share };
}

/** A threshold under 1% is taken for a fraction typed by mistake, which would let nearly anything pass. */
function shareIn(typed: string, kind: Rule['kind']): number | undefined {
  const percent = Number(NUMBER.read(typed.replace(/%\s*$/, '')));
  const [least, most] = kind === 'threshold' ? [1, 100] : [0, 99];
  return percent >= least && percent <= most ? Number((percent / 100).toPrecision(12)) : undefined;
}
