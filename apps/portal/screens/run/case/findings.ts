import type { CriterionResult, Found, ScoreView, Verdict } from '#contracts';
import { explain, formatShare, type Language, translate } from '#i18n';
import { criterionLabel, repeatsNotSent, rubricIn, scoreLabel } from '#rules';

/** A check, or one criterion of a judged check. */
export interface Finding
  extends
    Pick<ScoreView, 'step' | 'deciding' | 'judge'>,
    Pick<CriterionResult, 'grade' | 'level' | 'support' | 'evidence'> {
  title: string;
  /** Present where the title is a criterion. */
  verdict?: Verdict;
  /** Absent for a measure that has no bar to clear. */
  outcome?: (typeof OUTCOME_OF)[Verdict];
  explanation?: string;
  quote?: string;
  /** What a check found. Its explanation quotes it already. */
  found?: Found;
  /** The check that a criterion belongs to, where that is a rubric. */
  rubric?: string;
}

const OUTCOME_OF = { fail: 'failed', unsure: 'unscored', pass: 'passed' } as const;
const WORST_FIRST = ['failed', 'unscored', 'passed', undefined];

/** Deciding checks come first, worst first. A passed contract check is left out, since it tells nothing. */
export function findingsOf(language: Language, scores: ScoreView[]): Finding[] {
  const rank = ({ outcome }: Finding): number => WORST_FIRST.indexOf(outcome);
  return scores
    .filter(({ evaluator, status, passed }) => status !== 'not-applicable' && !(evaluator === 'contract' && passed))
    .filter((score) => !repeatsNotSent(score))
    .flatMap((score) => findingsIn(language, score))
    .sort((a, b) => Number(b.deciding) - Number(a.deciding) || rank(a) - rank(b));
}

function findingsIn(language: Language, score: ScoreView): Finding[] {
  const { step, deciding, judge, status, value, passed, reason, found, criteria } = score;
  const common = { step, deciding, judge };
  const rubric = rubricIn(score.evaluator);
  const ofCriteria = criteria?.map((criterion) => ({ ...common, rubric, ...findingOfCriterion(criterion) }));
  const check = { ...common, title: explain(language, scoreLabel(score)), explanation: reason?.message };
  // A panel can pass each criterion and still not pass the attempt.
  if (reason && ofCriteria?.every(({ outcome }) => outcome === 'passed'))
    return [{ ...check, outcome: status === 'scored' ? 'failed' : 'unscored' }, ...ofCriteria];
  if (ofCriteria) return ofCriteria;
  if (status === 'pending')
    return [{ ...check, outcome: 'unscored', explanation: translate(language, 'scores.late.pending') }];
  if (status !== 'scored') return [{ ...check, outcome: 'unscored' }];
  if (passed === undefined) return [{ ...check, title: `${check.title}: ${formatShare(language, value ?? null)}` }];
  return [{ ...check, found, outcome: passed ? 'passed' : 'failed' }];
}

export function findingOfCriterion({
  criterion,
  verdict,
  ...grounds
}: CriterionResult): Omit<Finding, 'step' | 'deciding'> {
  return { title: criterion, verdict, outcome: OUTCOME_OF[verdict], ...grounds };
}

export function headingOf(language: Language, { title, verdict, support, level }: Finding): string {
  return verdict ? explain(language, criterionLabel({ criterion: title, verdict, support, level })) : title;
}
