import type { Score, SourceFailures } from '#contracts';

const AGAINST_PASSAGES = ['judge:faithful', 'figures'];
/** A failure of any other check, such as the language or the time, says nothing of how the sources were used. */
const OF_SUBSTANCE = [
  ...AGAINST_PASSAGES,
  'recall',
  'equals',
  'contains',
  'pattern',
  'fields',
  'f1',
  'edit-distance',
  'refusal',
  'judge:criteria',
  'judge:grade',
];

export function speaksOfSources({ evaluator, status }: Score): boolean {
  return status === 'scored' && (evaluator === 'recall' || AGAINST_PASSAGES.includes(evaluator));
}

/** Where an attempt went wrong with its sources, if its scores tell. */
export function sourceFailureOf(scores: Score[]): keyof SourceFailures | undefined {
  const failed = scores.filter((score) => score.status === 'scored' && score.passed === false);
  const step = failed.find(({ evaluator, deciding }) => deciding && OF_SUBSTANCE.includes(evaluator))?.step;
  const inStep = (all: Score[], names: string[]): boolean =>
    all.some((score) => score.step === step && score.status === 'scored' && names.includes(score.evaluator));
  if (inStep(failed, ['recall'])) return 'notFound';
  return inStep(scores, ['recall']) || inStep(failed, AGAINST_PASSAGES) ? 'misused' : undefined;
}
