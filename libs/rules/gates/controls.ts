import { mean } from 'simple-statistics';
import type { Case, MetricValues, Rule, Score } from '#contracts';
import { FIGURES } from '../metrics/index.ts';
import { type AnsweredCase, canSend, isJudged, metricValuesOf, valueOn } from '../scoring/index.ts';
import type { GateCase } from './evidence.ts';
import { barOf, isUnder } from './measure.ts';
import type { Measurer } from './measurer.ts';
import { scopeOf } from './scope.ts';

const SAMPLED_CASES = 100;

/** The control answers: fluent, unrelated to any question, and long enough for the language check. */
const UNRELATED = {
  nb: 'Jeg liker pannekaker, og de smaker ikke noe særlig uten blåbærsyltetøy, så jeg spiser dem bare hjemme.',
  nn: 'Eg likar pannekaker, og dei smakar ikkje noko særleg utan blåbærsyltetøy, så eg et dei berre heime.',
  en: 'I like pancakes, and they are not much good without blueberry jam, so I only have them when I am at home.',
};

/** For a judge to hold the control answer against, where the service would have reported passages. */
const UNRELATED_SOURCES = [{ id: 'control', text: 'Kontoret er stengt på helligdager.' }];

/** The unrelated answer's result on one case. A metric is absent where it takes a judge that was not asked. */
export interface Control {
  position: number;
  metrics: MetricValues;
  /** The judge found that it says what the reference does. */
  passesReference?: boolean;
}

/** The control answer for each step of the case that can be sent. It comes at once. */
export function unrelatedAnswers({
  steps,
  language,
  context,
}: Case): Required<Pick<AnsweredCase, 'answers' | 'stepMs'>> {
  const answer = { text: language === 'nn' || language === 'en' ? UNRELATED[language] : UNRELATED.nb };
  const unsent = steps.findIndex((step, index) => index > 0 && !canSend(step, answer));
  const answers = (unsent < 0 ? steps : steps.slice(0, unsent)).map(({ expected: { faithful, figures } }) =>
    (faithful || figures) && !context ? { ...answer, sources: UNRELATED_SOURCES } : answer,
  );
  return { answers, stepMs: answers.map(() => 0) };
}

/** With a deciding judge, `pass` ignores retrieval and tools: a service can get those right and answer nonsense. */
export function controlMetrics(scores: Score[]): MetricValues {
  // The control answer has no figures, so it would pass that check with any passages.
  const all: MetricValues = { [FIGURES]: 1, ...metricValuesOf(scores) };
  if (!scores.some((score) => score.deciding && isJudged(score))) return all;
  const { pass: _pass, ...metrics } = all;
  return { ...metrics, ...metricValuesOf(scores.filter(({ evaluator }) => !['recall', 'tools'].includes(evaluator))) };
}

/** The cases to try the control on. They are spread evenly over each rule's cases, and so are any first few of them. */
export function controlSample(rules: Rule[], cases: GateCase[]): number[] {
  const scopes = rules.map((rule) => scopeOf(rule, cases).filter((index) => !cases[index]?.erased));
  const samples = scopes.map((scope) => {
    const length = Math.min(scope.length, SAMPLED_CASES);
    const picks = Array.from({ length }, (_, pick) => ({ pick, lot: (pick * Math.SQRT2) % 1 }));
    return picks.sort((a, b) => a.lot - b.lot).map(({ pick }) => scope[Math.floor((pick * scope.length) / length)]);
  });
  const inTurn = Array.from({ length: SAMPLED_CASES }, (_, turn) => samples.flatMap((sample) => sample[turn] ?? []));
  return [...new Set(inTurn.flat())];
}

/**
 * Whether the rule would block a service that always gave the control answer. `checked` has the built-in checks'
 * results for the whole sample. A case that they leave open takes its verdict in `judged`, or else the mean of those
 * verdicts. With no verdicts it counts as passed, since the gate is not shown to stop it.
 */
export function stopsControls(measurer: Measurer, checked: Control[], judged: Control[]): boolean {
  const { rule } = measurer;
  // Such a service treats everyone alike.
  if (rule.kind === 'parity') return false;
  const { metric } = rule;
  const scope = new Set(measurer.scope);
  const sample = checked.filter(({ position }) => scope.has(position));
  const open = new Set(
    sample.filter(({ metrics }) => valueOn(metrics, metric) === undefined).map(({ position }) => position),
  );
  const verdicts = new Map(
    judged
      .filter(({ position }) => open.has(position))
      .map(({ position, metrics }) => [position, metrics[metric] ?? 0]),
  );
  const usual = verdicts.size > 0 ? mean([...verdicts.values()]) : 1;

  const attempts = sample.map(({ position, metrics }) => {
    const value = open.has(position) ? (verdicts.get(position) ?? usual) : (metrics[metric] ?? null);
    return { case: position, repetition: 1, answer: null, judges: [], metrics: { [metric]: value } };
  });
  const { estimate } = measurer.measure(
    [attempts],
    sample.map(({ position }) => position),
  ).result;
  return sample.length > 0 && (estimate === null || isUnder(barOf(rule), estimate));
}
