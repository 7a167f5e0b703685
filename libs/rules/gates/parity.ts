import { mean, variance } from 'simple-statistics';
import { type KindResult, type Metric, type Rule, USUAL_PARITY_MARGIN } from '#contracts';
import type { Groups } from '../groups.ts';
import { listsBy } from '../lists-by.ts';
import { groupsForParity } from '../statistics/planning.ts';
import { type CaseValues, caseValues } from './case-values.ts';
import type { Evidence, GateCase } from './evidence.ts';
import { historyOf } from './history.ts';
import { measure, observedOf } from './measure.ts';
import { differenceIn, type Pair, pairsByKind, sampleOfPairs } from './pairs.ts';
import { type Chain, completedAmong } from './pooling.ts';
import { sampleOf } from './samples.ts';

const ON_PASS = { testSet: '', metric: 'pass', basis: 'interval', advisory: false } as const;
const STANDINGS = { pass: 'within', fail: 'outside', inconclusive: 'unsettled' } as const;

export interface DifferingPair {
  variant: string;
  position: number;
  passed: number;
  original: { position: number; passed: number };
}

interface Parity {
  kinds: KindResult[];
  /** The greatest loss first. */
  pairs: DifferingPair[];
}

/** Each kind of variant among the attempts against its originals, as a parity rule on `pass` would measure it. */
export function parityOf(cases: GateCase[], groups: Groups, attempts: Chain, margin = USUAL_PARITY_MARGIN): Parity {
  const values = caseValues([attempts], 'pass');
  const byKind = [...pairsByKind([...values.keys()], cases, values)];
  const results = byKind.map(([variant, pairs]) => {
    const differing = pairs.flatMap((pair) => differingIn(variant, pair, values));
    const figures = figuresOf({ ...ON_PASS, kind: 'parity', margin }, pairs, groups, byKind.length);
    return { differing, kind: { variant, ...figures, differing: differing.length } };
  });
  const gainOf = ({ passed, original }: DifferingPair): number => passed - original.passed;
  return {
    kinds: results.map(({ kind }) => kind),
    pairs: results.flatMap(({ differing }) => differing).sort((a, b) => gainOf(a) - gainOf(b)),
  };
}

/** How a spec's newest answers came out for each kind of variant, and for each language. */
export function resultsByGroup(evidence: Evidence): { kinds: KindResult[]; languages: [string, Metric][] } {
  const { cases, groups, runs } = evidence;
  const [newest = []] = historyOf(completedAmong(runs), 'pass', evidence);
  const values = caseValues([newest], 'pass');
  const rateOn = (scope: number[]): Metric =>
    measure({ ...ON_PASS, kind: 'threshold', min: 1 }, sampleOf(scope, groups, values)).result;
  const languages = [...listsBy(values.keys(), (position) => cases[position]?.language)];
  return {
    kinds: parityOf(cases, groups, newest).kinds,
    languages: languages.flatMap(([language, scope]): [string, Metric][] =>
      language ? [[language, rateOn(scope)]] : [],
    ),
  };
}

function figuresOf(
  rule: Rule & { kind: 'parity' },
  pairs: Pair[],
  groups: Groups,
  kinds: number,
): Omit<KindResult, 'variant' | 'differing'> {
  const sample = sampleOfPairs(pairs, groups);
  const { verdict, result } = measure(rule, sample);
  const scored = pairs.filter((pair) => differenceIn(pair).observed !== undefined);
  const levelOf = (side: 'own' | 'original'): number | null =>
    scored.length > 0 ? mean(observedOf(sampleOfPairs(scored, groups, (pair) => pair[side]))) : null;
  return {
    originals: levelOf('original'),
    variants: levelOf('own'),
    difference: result,
    standing: STANDINGS[verdict],
    withoutOriginal: pairs.filter(({ originals }) => originals.length === 0).length,
    groupsNeeded: result.n > 0 ? groupsForParity(variance(observedOf(sample)), rule.margin, 0, kinds).cases : null,
  };
}

/** With the original that it differs most from. */
function differingIn(variant: string, { position, originals, own }: Pair, values: CaseValues): DifferingPair | [] {
  const passed = own.observed;
  if (passed === undefined) return [];
  const [original] = originals
    .map((each) => ({ position: each, passed: values.get(each)?.observed ?? passed }))
    .sort((a, b) => Math.abs(b.passed - passed) - Math.abs(a.passed - passed));
  return original && original.passed !== passed ? { variant, position, passed, original } : [];
}
