import {
  EtterprovError,
  type Rule,
  type SignedAttempt,
  type SignedCase,
  type SignedResult,
  type SignedRun,
  type SignedTestSet,
} from '#contracts';
import type { Transaction } from '#database';
import { followsFromScores } from '#formats';
import { classesIn, classIn, Distinct, type PlacedVariant } from '#rules';
import type { DigestedGrounds, ReadEvidence, ReadRun, TextDigests } from '../gates/index.ts';
import { judgeProvenanceOf } from '../provenance/index.ts';
import { carriedView } from '../runs/index.ts';
import { caseOrigins, openValues } from '../test-sets/index.ts';
import { signedScores } from './signed-scores.ts';

/** Writes down exactly what the gate read, with a digest of each text behind it. */
export class GroundsWriter {
  readonly testSets: SignedTestSet[] = [];
  readonly runs: SignedRun[] = [];

  constructor(private readonly transaction: Transaction) {}

  async add({ gate, evidence, digests }: DigestedGrounds): Promise<void> {
    for (const read of evidence) {
      const rules = gate.rules.filter(({ testSet }) => testSet === read.version.testSet);
      const classes = classesIn(rules.map(({ metric }) => metric));
      await this.addTestSet(read, rules, classes, digests);
      for (const run of read.runs) await this.addRun(run, 'candidate', classes, digests);
      for (const run of read.baselineRuns) await this.addRun(run, 'baseline', classes, digests);
    }
  }

  private async addTestSet(read: ReadEvidence, rules: Rule[], classes: string[], digests: TextDigests): Promise<void> {
    const { id: versionId, testSet: name, version } = read.version;
    const named = {
      tags: new Set(rules.map(({ tag }) => tag)),
      languages: new Set([
        ...rules.map(({ language }) => language),
        ...(await openValues(this.transaction, versionId)).language,
      ]),
    };
    const kinds = new Distinct<SignedTestSet['kinds'][number]>();
    const cases = read.cases.map(({ split, language, tags, metrics }, position): SignedCase => {
      const kind = kinds.indexOf({
        split,
        language: language !== null && named.languages.has(language) ? language : null,
        tags: tags.filter((tag) => named.tags.has(tag)),
        metrics: metrics.filter((metric) => isWithin(classes, metric)),
      });
      return [kind, digests.ofCase(versionId, position)];
    });
    const { groups, rubrics } = read;
    const origins = await caseOrigins(this.transaction, versionId);
    const variants = read.cases.flatMap(({ variant }, position): PlacedVariant[] =>
      variant ? [[position, variant.kind, variant.originals]] : [],
    );
    this.testSets.push({
      name,
      version,
      adoptedJudges: [...read.adoptedJudges],
      kinds: kinds.values,
      cases,
      groups,
      ...(rubrics.length > 0 && { rubrics }),
      ...(origins.length > 0 && { origins }),
      ...(variants.length > 0 && { variants }),
    });
  }

  private async addRun(
    { row, attempts: read, forAdvice: _forAdvice, ...run }: ReadRun,
    role: SignedRun['role'],
    classes: string[],
    digests: TextDigests,
  ): Promise<void> {
    const scoresOf = await signedScores(this.transaction, row.id, classes);
    const results = new Distinct<SignedResult>();
    const attempts = read.map(({ case: testCase, position, repetition, answer, judges, metrics }): SignedAttempt => {
      const { outcome, scores } = scoresOf({ position, repetition });
      const named = row.plan.classes
        ? Object.fromEntries(Object.entries(metrics).filter(([metric]) => isWithin(classes, metric)))
        : metrics;
      const result = { outcome, answer, judges, metrics: named, scores };
      // Until a run ends, it may be written to after the gate has read it.
      if (!row.endedAt && !followsFromScores(result)) throw new EtterprovError('results-changed');
      return [
        testCase,
        position,
        repetition,
        results.indexOf(result),
        ...digests.ofAttempt(row, { position, repetition }),
      ];
    });
    this.runs.push({
      ...run,
      role,
      ...(row.plan.carried && { carried: carriedView(row.plan.carried) }),
      ...(row.plan.scoringVersion && { scoringVersion: row.plan.scoringVersion }),
      specHash: row.specHash,
      testSet: row.testSet,
      testSetVersion: row.plan.testSetVersion,
      startedBy: row.evaluation.startedBy,
      endedAt: row.endedAt?.toISOString() ?? null,
      provenance: judgeProvenanceOf(row) as SignedRun['provenance'],
      results: results.values,
      attempts,
    });
  }
}

/** A class that no rule names is left out, as a tag is. */
function isWithin(classes: string[], metric: string): boolean {
  const name = classIn(metric);
  return !name || classes.includes(name);
}
