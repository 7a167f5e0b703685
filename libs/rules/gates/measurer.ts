import type { Rule } from '#contracts';
import { publishedBaseline, stricterBaselines } from './baseline.ts';
import { type CaseValue, type CaseValues, caseValues } from './case-values.ts';
import type { Evidence } from './evidence.ts';
import { type History, historyOf } from './history.ts';
import { type Measurement, measure } from './measure.ts';
import { pairsByKind, sampleOfPairs } from './pairs.ts';
import { type Chain, completedAmong, judgesBehind } from './pooling.ts';
import { sampleOf } from './samples.ts';
import { restsOnJudges, scopeOf } from './scope.ts';

export interface MeasuredSample extends Measurement {
  sample: CaseValue[];
  /** For parity, the kind that was measured. */
  variant?: string;
}

const WORST_FIRST = ['fail', 'inconclusive', 'pass'];

/** Measures one rule on any of a spec's attempts. */
export class Measurer {
  readonly scope: number[];
  /** From the completed runs, which are the only ones that can count for a pass. */
  readonly history: History;
  /** Empty but for no-regression, and absent where another judge graded the published version. */
  readonly baseline?: Chain[] = [];
  /** The baselines that a pass must hold against. The first is the one that is reported. */
  private readonly baselines: (CaseValues | undefined)[] = [undefined];

  constructor(
    readonly rule: Rule,
    readonly evidence: Evidence,
  ) {
    const { metric } = rule;
    this.scope = scopeOf(rule, evidence.cases);
    this.history = historyOf(completedAmong(evidence.runs), metric, evidence);
    if (rule.kind !== 'no-regression') return;
    const query = { metric, scope: this.scope, evidence, candidate: this.newest };
    this.baseline = publishedBaseline(query);
    this.baselines = [this.baseline ?? [], ...stricterBaselines(query)].map((each) => caseValues(each, metric));
  }

  get newest(): Chain[] {
    return this.history.slice(0, 1);
  }

  /** The history with the stopped runs included. */
  get known(): History {
    const { runs } = this.evidence;
    return runs.some(({ stopped }) => stopped) ? historyOf(runs, this.rule.metric, this.evidence) : this.history;
  }

  /** The ids of the judges whose verdicts a pass would rest on. */
  get judges(): string[] {
    const { metric } = this.rule;
    if (!restsOnJudges(this.rule)) return [];
    // A baseline is compared only where it has the candidate's judges, unless the candidate has none.
    const own = judgesBehind(this.history.slice(0, this.evidence.needsConfirming ? 2 : 1), metric, this.scope);
    return own.length > 0 ? own : judgesBehind(this.baseline ?? [], metric, this.scope);
  }

  /** Measures the rule on these attempts. Pass `scope` and `groups` to measure on another version's cases. */
  measure(chains: Chain[], scope = this.scope, groups = this.evidence.groups): MeasuredSample {
    return this.measureEach(chains, scope, groups)[0] ?? this.measured([]);
  }

  /** For parity, each kind by itself, with the one that decides first. Any other rule has one sample. */
  measureEach(chains: Chain[], scope = this.scope, groups = this.evidence.groups): MeasuredSample[] {
    const values = caseValues(chains, this.rule.metric);
    if (this.rule.kind !== 'parity') return [this.measured(sampleOf(scope, groups, values, this.baselines[0]))];
    const rank = ({ verdict }: Measurement): number => WORST_FIRST.indexOf(verdict);
    const reach = ({ lower, upper }: Measurement): number => Math.max(-lower, upper);
    return [...pairsByKind(scope, this.evidence.cases, values)]
      .map(([variant, pairs]) => ({ ...this.measured(sampleOfPairs(pairs, groups)), variant }))
      .sort((a, b) => rank(a) - rank(b) || Math.round(1e9 * (reach(b) - reach(a))));
  }

  /** Whether these attempts pass the rule against every baseline. */
  passes(chains: Chain[]): boolean {
    if (this.rule.kind === 'parity') return this.measure(chains).verdict === 'pass';
    const values = caseValues(chains, this.rule.metric);
    return this.baselines.every(
      (baseline) => measure(this.rule, sampleOf(this.scope, this.evidence.groups, values, baseline)).verdict === 'pass',
    );
  }

  private measured(sample: CaseValue[]): MeasuredSample {
    return { ...measure(this.rule, sample), sample };
  }
}
