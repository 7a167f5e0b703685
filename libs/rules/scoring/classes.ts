import { type Classes, type Confusion, type MetricValues, OTHER_CLASS } from '#contracts';
import { plainText } from './reading/plain-text.ts';

const RECALL = 'label-recall:';
const PRECISION = 'label-precision:';

export const recallOf = (name: string): string => RECALL + name;
export const precisionOf = (name: string): string => PRECISION + name;
export const isPrecision = (metric: string): boolean => metric.startsWith(PRECISION);

/** The class that a metric is about, if it is about one. */
export function classIn(metric: string): string | undefined {
  const prefix = [RECALL, PRECISION].find((each) => metric.startsWith(each));
  return prefix && metric.slice(prefix.length);
}

export function classesIn(metrics: string[]): string[] {
  return [...new Set(metrics.flatMap((metric) => classIn(metric) ?? []))].sort();
}

/** A class is the same whatever its letter case, spacing and styling. */
export function classNamed(label: string): string {
  return plainText(label).text.toLowerCase().replace(/\s+/g, ' ');
}

/** A right or wrong label counts in the recall of the class that was expected, and the precision of the one given. */
export function metricsOfClasses({ expected, given }: Classes = {}): string[] {
  return [...(expected ? [recallOf(expected)] : []), ...(given ? [precisionOf(given)] : [])];
}

/** Undefined where it is missing, and null where it does not apply, as a class's precision to an answer of another. */
export function valueOn(metrics: MetricValues, metric: string): number | null | undefined {
  if (Object.hasOwn(metrics, metric)) return metrics[metric];
  return isPrecision(metric) && Object.hasOwn(metrics, 'label') ? null : undefined;
}

export interface Matrix {
  classes: string[];
  /** The classes, and last the class of other answers, if there were any. */
  answers: string[];
  count: (label: string, answered: string) => number;
}

export function matrixOf(confusion: Confusion): Matrix {
  const named = new Set(confusion.flatMap(({ label, answered }) => [label, answered]));
  const others = named.delete(OTHER_CLASS) ? [OTHER_CLASS] : [];
  const classes = [...named].sort();
  const cells = new Map(confusion.map(({ label, answered, attempts }) => [`${label}\n${answered}`, attempts]));
  return {
    classes,
    answers: [...classes, ...others],
    count: (label, answered) => cells.get(`${label}\n${answered}`) ?? 0,
  };
}

/** The cells outside the diagonal, the commonest first. */
export function mistakesIn(confusion: Confusion): Confusion {
  return confusion.filter(({ label, answered }) => label !== answered).sort((a, b) => b.attempts - a.attempts);
}
