import {
  EtterprovError,
  type Rule,
  type SignedAttempt,
  type SignedCase,
  type SignedResult,
  type SignedRun,
  type SignedTestSet,
  type TextKind,
} from '#contracts';
import type { Transaction } from '#database';
import { followsFromScores, textDigest } from '#formats';
import type { Grounds, ReadEvidence, ReadRun } from '../gates/index.ts';
import { judgeProvenanceOf } from '../provenance/index.ts';
import { findVersion } from '../test-sets/index.ts';
import { attemptRecords, caseTexts, pagesOf, saltOf } from './texts.ts';

/** Writes down exactly what the gate read, with a digest of each text behind it. */
export class GroundsWriter {
  readonly testSets: SignedTestSet[] = [];
  readonly runs: SignedRun[] = [];

  constructor(
    private readonly transaction: Transaction,
    private readonly secret: string,
  ) {}

  async add({ gate, evidence }: Grounds): Promise<void> {
    for (const [name, read] of evidence) {
      if (!read.versionId) continue;
      const rules = gate.rules.filter(({ testSet }) => testSet === name);
      await this.addTestSet(name, read.versionId, read, rules);
      for (const run of read.runs) await this.addRun(run, 'candidate');
      for (const run of read.baselineRuns) await this.addRun(run, 'baseline');
    }
  }

  private async addTestSet(name: string, versionId: string, read: ReadEvidence, rules: Rule[]): Promise<void> {
    const named = {
      tags: new Set(rules.map(({ tag }) => tag)),
      languages: new Set(rules.map(({ language }) => language)),
    };
    const kinds = new Distinct<SignedTestSet['kinds'][number]>();
    const cases: SignedCase[] = [];
    for (const page of pagesOf(read.cases)) {
      const positions = page.map((_, index) => cases.length + index);
      const texts = await caseTexts(this.transaction, versionId, positions);
      for (const [index, { split, language, tags, metrics }] of page.entries()) {
        const kind = kinds.indexOf({
          split,
          language: language !== null && named.languages.has(language) ? language : null,
          tags: tags.filter((tag) => named.tags.has(tag)),
          metrics,
        });
        cases.push([kind, this.digest('case', this.testSets.length, cases.length, texts[index])]);
      }
    }
    const { version } = await findVersion(this.transaction, name);
    this.testSets.push({ name, version, adoptedJudges: [...read.adoptedJudges], kinds: kinds.values, cases });
  }

  private async addRun({ row, attempts: read, ...run }: ReadRun, role: SignedRun['role']): Promise<void> {
    const results = new Distinct<SignedResult>();
    const attempts: SignedAttempt[] = [];
    for (const page of pagesOf(read)) {
      const records = await attemptRecords(this.transaction, row, page);
      for (const [index, { outcome, result, answer: answerText, assessment }] of records.entries()) {
        const {
          case: testCase,
          position,
          repetition,
          answer,
          judges,
          metrics,
        } = page[index] as ReadRun['attempts'][number];
        const scores = (result.scores ?? []).map(({ evaluator, step, deciding, status, judge, ...rest }) => ({
          evaluator,
          step,
          deciding,
          status,
          ...('value' in rest && { value: rest.value, passed: rest.passed }),
          judge,
        }));
        const signed = { outcome, answer, judges, metrics, scores };
        // A run that is still going may have been written to since the gate read it.
        if (!row.endedAt && !followsFromScores(signed)) throw new EtterprovError('results-changed');
        const place = [this.runs.length, attempts.length] as const;
        attempts.push([
          testCase,
          position,
          repetition,
          results.indexOf(signed),
          this.digest('answer', ...place, answerText),
          // Until a run ends, scores that arrive late still change it.
          this.digest('assessment', ...place, row.endedAt ? assessment : undefined),
        ]);
      }
    }
    this.runs.push({
      ...run,
      role,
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

  private digest(kind: TextKind, list: number, row: number, text: string | undefined): string | null {
    return text === undefined ? null : textDigest(saltOf(this.secret, kind, list, row), text);
  }
}

/** Most cases and results are alike, so each is written once and pointed to. */
class Distinct<Value> {
  readonly values: Value[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(value: Value): number {
    const key = JSON.stringify(value);
    const index = this.indexes.get(key) ?? this.values.push(value) - 1;
    this.indexes.set(key, index);
    return index;
  }
}
