import { setImmediate } from 'node:timers/promises';
import type { Case, NamedRubric, Score } from '#contracts';
import type { Transaction } from '#database';
import {
  type Control,
  controlMetrics,
  controlSample,
  isLight,
  judgedPartOf,
  type Measurer,
  restsOnJudges,
  scoreAnswers,
  sizeOfChecks,
  stopsControls,
  unrelatedAnswers,
} from '#rules';
import { topicOf } from '../review/index.ts';
import { casesAt, counterparts } from '../test-sets/index.ts';
import type { ReadEvidence } from './evidence-reader.ts';

/** A decision holds its transaction while these checks are made, so a sample of costly cases ends early. */
const MOST_CHECKS_SIZE = 1_000_000;

/** A sampled case, with what the built-in checks make of the unrelated answer. */
export interface ControlCase extends Control {
  testCase: Case;
  scores: Score[];
}

/** The sample of a test set's cases that the blocking rules on it are tried on. */
export class ControlCases {
  static async read(
    transaction: Transaction,
    { version, rubrics }: ReadEvidence,
    rules: Measurer[],
  ): Promise<ControlCases> {
    const positions = controlSample(
      rules.map(({ rule }) => rule),
      rules[0]?.evidence.cases ?? [],
    );
    const texts = await casesAt(transaction, version.id, positions);
    const cases: ControlCase[] = [];
    let size = 0;
    for (const position of positions) {
      const testCase = texts.get(position);
      if (!testCase) continue;
      const { answers, stepMs } = unrelatedAnswers(testCase);
      // As text, since the form that a service answers in says nothing of its worth.
      const form = { type: 'text' } as const;
      if (!isLight({ testCase, answers, form })) await setImmediate();
      const scores = scoreAnswers(testCase, answers, form, { stepMs });
      cases.push({ position, testCase, scores, metrics: controlMetrics(scores) });
      size += sizeOfChecks(testCase);
      if (size > MOST_CHECKS_SIZE) break;
    }
    return new ControlCases(version.id, rubrics, rules, cases);
  }

  private constructor(
    readonly versionId: string,
    readonly rubrics: NamedRubric[],
    private readonly rules: Measurer[],
    readonly cases: ControlCase[],
  ) {}

  /** Whether a rule would stop the unrelated answer, given a judge's results on some of the cases. */
  areStopped(judged: Control[]): boolean {
    return this.rules.some((measurer) => stopsControls(measurer, this.cases, judged));
  }

  /** Whether the unrelated answer does as well as any on the case, for one of the rules. */
  letsThrough({ metrics }: Control): boolean {
    return this.rules.some(({ rule }) => metrics[rule.metric] === 1);
  }

  /** Alternates between cases with a reference and, if the checks alone stop nothing, cases that they leave undecided. */
  toJudge(): ControlCase[] {
    const isOpen = ({ metrics }: Control): boolean => this.rules.some(({ rule }) => metrics[rule.metric] === undefined);
    const restsOnJudge = this.rules.some(({ rule }) => restsOnJudges(rule));
    const referenced = this.cases.filter(
      ({ testCase, scores }) => restsOnJudge && scores.some((score) => isOfReference(testCase, score)),
    );
    const open = this.areStopped([]) ? [] : this.cases.filter(isOpen);
    return [...new Set(this.cases.flatMap((_, turn) => [open[turn] ?? [], referenced[turn] ?? []].flat()))];
  }

  /** A judge's results. Nothing where it has yet to be asked. */
  async judgedBy(transaction: Transaction, judge: string): Promise<Control[] | undefined> {
    const wanted = this.toJudge().map(({ position }) => position);
    if (wanted.length === 0) return [];
    const judged = await transaction.rows<Control>(
      `SELECT position, metrics, passes_reference AS "passesReference" FROM controls
       WHERE version_id = $1 AND judge = $2 AND position = ANY($3)`,
      [this.versionId, this.keyOf(judge), wanted],
    );
    return judged.length > 0 ? judged : undefined;
  }

  /** A judge's results on an earlier version's cases that are unchanged in this one, at their positions here. */
  async carriedFrom(transaction: Transaction, versionId: string, judge: string): Promise<Control[]> {
    const today = await counterparts(transaction, versionId, this.versionId);
    const earlier = await transaction.rows<Control>(
      'SELECT position, metrics, passes_reference AS "passesReference" FROM controls WHERE version_id = $1 AND judge = $2',
      [versionId, this.keyOf(judge)],
    );
    return earlier.flatMap((control) => {
      const same = today(control.position);
      return same?.sameDigest ? { ...control, position: same.position } : [];
    });
  }

  /** By any judge, here or in a version that they are carried from. Which one will answer is not known until it has. */
  areJudged(transaction: Transaction, earlier?: string): Promise<boolean> {
    return transaction.has('SELECT FROM controls WHERE version_id IN ($1, $2) LIMIT 1', [this.versionId, earlier]);
  }

  async save(transaction: Transaction, judge: string, judged: Control[]): Promise<void> {
    await transaction.rows(
      `INSERT INTO controls (version_id, judge, position, metrics, passes_reference)
       SELECT $1, $2, * FROM json_to_recordset($3) AS judged (position int, metrics json, "passesReference" boolean)
       ON CONFLICT DO NOTHING`,
      [this.versionId, this.keyOf(judge), JSON.stringify(judged)],
    );
  }

  /** A changed rubric is another question to the same judge. */
  private keyOf(judge: string): string {
    return [judge, ...this.rubrics.map(topicOf)].join(' ');
  }
}

/** A deciding score in which the judge holds the answer against a reference. */
export function isOfReference({ steps }: Case, { evaluator, step, deciding }: Score): boolean {
  return deciding && judgedPartOf(steps[step - 1]?.expected ?? {}, [evaluator]).reference !== undefined;
}
