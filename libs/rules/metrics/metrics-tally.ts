import type { Metrics } from '#contracts';
import { classesIn, classIn, isPrecision, precisionOf } from '../scoring/index.ts';
import { type CaseResults, type CaseValue, FIGURES, PASS, valuesOf } from './case-values.ts';
import { RunningMetric } from './running-metric.ts';

const GROUPINGS = ['tag', 'language', 'split'] as const;

export interface MetricGroup {
  by: (typeof GROUPINGS)[number];
  value: string;
  cases: number;
  /** All its cases are holdout cases, so even its name must be hidden with them. */
  holdoutOnly: boolean;
  metrics: Metrics;
}

/** Metrics overall, and all but those of classes by tag, language and split. Add each case once, with all its attempts. */
export class MetricsTally {
  private readonly all = new Tally();
  private readonly grouped: Record<MetricGroup['by'], Map<string, Tally>> = {
    tag: new Map(),
    language: new Map(),
    split: new Map(),
  };

  add(results: CaseResults): void {
    const { split, language, tags, group } = results;
    const all = valuesOf(results);
    const values = all.filter(([metric]) => !classIn(metric));
    const holdout = split === 'holdout';
    this.all.add(all, holdout, group);
    this.tallyOf('split', split).add(values, holdout, group);
    if (language) this.tallyOf('language', language).add(values, holdout, group);
    for (const tag of new Set(tags)) this.tallyOf('tag', tag).add(values, holdout, group);
  }

  overall(): Metrics {
    return this.all.metrics();
  }

  /** Tags, then languages, then splits, each sorted by value. */
  groups(): MetricGroup[] {
    return GROUPINGS.flatMap((by) =>
      [...this.grouped[by]].toSorted(byName).map(([value, tally]) => ({
        by,
        value,
        cases: tally.cases,
        holdoutOnly: tally.holdoutOnly,
        metrics: tally.metrics(),
      })),
    );
  }

  private tallyOf(by: MetricGroup['by'], value: string): Tally {
    return entryOf(this.grouped[by], value, Tally);
  }
}

class Tally {
  cases = 0;
  holdoutOnly = true;
  private readonly pass = new RunningMetric();
  private readonly others = new Map<string, RunningMetric>();

  add(values: CaseValue[], holdout: boolean, group?: number): void {
    this.cases++;
    this.holdoutOnly &&= holdout;
    for (const [metric, value] of values) {
      (metric === PASS ? this.pass : entryOf(this.others, metric, RunningMetric)).add(value, group);
    }
  }

  metrics(): Metrics {
    // A class that no answer named has a precision too, though with nothing behind it.
    for (const name of classesIn([...this.others.keys()])) entryOf(this.others, precisionOf(name), RunningMetric);
    const others = new Map([...this.others].toSorted(byName).map(([name, tally]) => [name, tally.metric()]));
    if (others.get(FIGURES)?.n === 0) others.delete(FIGURES);
    // An answer that is missing could have named any class.
    for (const [name, metric] of others) if (isPrecision(name)) metric.missing = others.get('label')?.missing ?? 0;
    return { [PASS]: this.pass.metric(), ...Object.fromEntries(others) };
  }
}

function entryOf<Entry>(tallies: Map<string, Entry>, name: string, Empty: new () => Entry): Entry {
  let tally = tallies.get(name);
  if (!tally) tallies.set(name, (tally = new Empty()));
  return tally;
}

/** By code unit, so that the order is the same in every locale. */
function byName([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1;
}
