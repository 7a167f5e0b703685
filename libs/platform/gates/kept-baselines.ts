import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  type Case,
  type NamedRubric,
  type Objection,
  type Rule,
  RubricFields,
  type SignedCore,
  type SignedRun,
} from '#contracts';
import type { Transaction } from '#database';
import { gateEvidence } from '#formats';
import {
  type EarlierCases,
  type EvidenceRun,
  type Measurer,
  metricOfRubric,
  movedRuns,
  SCORING_VERSION,
  whyCasesMatter,
} from '#rules';
import { counterpartsOfCases, type TestSetVersionRow } from '../test-sets/index.ts';

/** A verified evidence file, which stands in for the published version where there is no server. */
export interface KeptBaseline {
  core: SignedCore;
  /** By test set and position. One is absent where the file does not have its text. */
  cases: Map<string, (Case | undefined)[]>;
  /** Whether someone has accepted how today's cases differ from these. */
  isAccepted: boolean;
}

/** Only the command gives any, and nothing is published on one. */
@Injectable()
export class KeptBaselines {
  private readonly byService = new Map<string, KeptBaseline>();

  use(tenant: string, service: string, baseline: KeptBaseline): void {
    this.byService.set(`${service} ${tenant}`, baseline);
  }

  of(tenant: string, service: string): KeptBaseline | undefined {
    return this.byService.get(`${service} ${tenant}`);
  }
}

export interface KeptResults {
  /** On today's cases. */
  baselineRuns: EvidenceRun[];
  objectionTo(measurer: Measurer): Objection | undefined;
}

/** What the file says of today's version of a test set. A case counts as changed if one of its rubrics is. */
export async function readKept(
  transaction: Transaction,
  { core, cases, isAccepted }: KeptBaseline,
  { version, rubrics }: { version: TestSetVersionRow; rubrics: NamedRubric[] },
): Promise<KeptResults> {
  const { testSet } = version;
  const signed = gateEvidence(core, testSet);
  const otherwise = new Set(runsScoredOtherwise(core, testSet).map(({ id }) => id));
  for (const run of signed.runs) run.stopped ||= otherwise.has(run.id);
  const changed: string[] = (core.testSets.find(({ name }) => name === testSet)?.rubrics ?? [])
    .filter((old) => !rubrics.some((each) => each.rubric === old.rubric && asksTheSame(each, old)))
    .map(({ rubric }) => metricOfRubric(rubric));
  const texts = cases.get(testSet) ?? [];
  const comparable = signed.cases.map(({ metrics }, position) =>
    metrics.some((metric) => changed.includes(metric)) ? undefined : texts[position],
  );
  const counterpartOf = await counterpartsOfCases(transaction, comparable, version);

  // The file has only the tags and languages that its own rules named. Any other may be that of a case without text.
  const earlierFor = ({ tag, language }: Rule): EarlierCases => {
    const isTagKnown = core.gate?.rules.some((rule) => rule.testSet === testSet && rule.tag === tag);
    const guessed = tag && !isTagKnown ? [tag] : [];
    return {
      cases: signed.cases.map((kind, position) => {
        const text = texts[position];
        return text
          ? { ...kind, tags: text.tags, language: text.language ?? null }
          : { ...kind, tags: [...kind.tags, ...guessed], language: kind.language ?? language ?? null };
      }),
      groups: signed.groups,
      counterpartOf,
    };
  };
  return {
    baselineRuns: movedRuns(signed.runs, (position) => counterpartOf(position)?.position),
    objectionTo(measurer) {
      const reason = isAccepted ? undefined : whyCasesMatter(measurer, earlierFor(measurer.rule), signed.runs);
      return reason && { verdict: 'inconclusive', reason, remedy: { code: 'branches.kept.accept' } };
    },
  };
}

/** The file's runs that would be the baseline, had today's rules scored them. They count only against a pass, as on a server. */
export function runsScoredOtherwise({ runs }: SignedCore, testSet: string): SignedRun[] {
  return runs.filter(
    ({ scoringVersion = 1, ...run }) =>
      run.testSet === testSet && run.role === 'candidate' && !run.stopped && scoringVersion !== SCORING_VERSION,
  );
}

function asksTheSame(one: NamedRubric, other: NamedRubric): boolean {
  return RubricFields.keyof().options.every((field) => isDeepStrictEqual(one[field], other[field]));
}
