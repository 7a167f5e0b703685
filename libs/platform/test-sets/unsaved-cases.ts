import type { Case } from '#contracts';
import { fromJsonList, type InTenant, type Transaction } from '#database';
import { pacer } from '#formats';
import { groupKey, metricsOf, needsJudge } from '#rules';
import { type Change, losesWork } from './changes.ts';
import type { GroupKeys } from './groups.ts';
import type { LatestCases } from './latest-cases.ts';
import { lock, lockMessages } from './locks.ts';

/** On the embedded database, another tenant's request waits for a batch at each of its transactions. */
const CASES_PER_BATCH = 250;
const CHARACTERS_PER_BATCH = 500_000;

export type NewWording = Change & { after: Case };

/**
 * The new wordings of a version that is being written. They go in by short transactions, so that a large set stalls
 * nobody, and each batch is noted until the version exists, so that an interrupted import can be cleared away.
 */
export class UnsavedCases {
  readonly written = new Map<Change, GroupKeys>();
  private batches = 0;

  constructor(
    private readonly latest: LatestCases,
    private readonly versionId: string,
    private readonly author: string,
    private readonly branch?: string,
  ) {}

  /** `onText` gets each as it is stored. */
  async write(wordings: NewWording[], onText: (text: string) => void): Promise<void> {
    let [from, texts, characters] = [0, [] as string[], 0];
    for (const [index, { after }] of wordings.entries()) {
      const text = JSON.stringify(after);
      onText(text);
      characters += text.length;
      const isFull = texts.push(text) === CASES_PER_BATCH || characters > CHARACTERS_PER_BATCH;
      if (!isFull && index < wordings.length - 1) continue;
      await this.writeBatch(wordings.slice(from, index + 1), texts);
      [from, texts, characters] = [index + 1, [], 0];
    }
  }

  /** In the transaction that saves the version. False if they have been taken for abandoned. */
  async keep(transaction: Transaction): Promise<boolean> {
    const held = await transaction.rows('SELECT FROM unsaved_cases WHERE version_id = $1 FOR UPDATE', [this.versionId]);
    if (held.length < this.batches) return false;
    await transaction.rows('DELETE FROM unsaved_cases WHERE version_id = $1', [this.versionId]);
    return true;
  }

  private async writeBatch(wordings: NewWording[], texts: string[]): Promise<void> {
    const pace = pacer();
    const facts: Omit<GroupKeys, 'number'>[] = [];
    for (const wording of wordings) {
      await pace();
      facts.push(this.factsOf(wording));
    }
    const numbers = await this.latest.inTenant(async (transaction) => {
      const numbers = await transaction.value<number[]>(
        `WITH written AS (
           INSERT INTO cases (test_set, identity, id, question, digest, input_digest, group_digest, split, language,
             tags, metrics, needs_judge, saved_by, origin, variant, expected_digest, branch)
           SELECT $2, *, $4::text FROM json_to_recordset($3) AS facts (identity uuid, id text, question text, digest text,
             input_digest text, group_digest text, split text, language text, tags text[], metrics text[],
             needs_judge boolean, saved_by text, origin jsonb, variant text, expected_digest text)
           RETURNING number
         ), noted AS (
           INSERT INTO unsaved_cases (version_id, numbers) SELECT $1, array_agg(number ORDER BY number) FROM written
           RETURNING numbers
         ), texts AS (
           INSERT INTO case_texts (number, body) SELECT * FROM unnest((SELECT numbers FROM noted), ${fromJsonList('$5')})
         ) SELECT to_json(numbers) FROM noted`,
        [this.versionId, this.latest.testSet, JSON.stringify(facts), this.branch, texts.join('\n')],
      );
      if (!this.branch) await lock(transaction, wordings, numbers);
      const written = wordings.map(({ after: body }, index) => ({ number: numbers[index], body }));
      await lockMessages(
        transaction,
        written.filter(({ body }) => body.split === 'holdout'),
      );
      return numbers;
    });
    this.batches++;
    for (const [index, wording] of wordings.entries()) {
      const { question = '', group_digest } = facts[index] ?? {};
      this.written.set(wording, { number: numbers[index] ?? 0, question, group_digest });
    }
  }

  private factsOf(wording: NewWording): Omit<GroupKeys, 'number'> & Record<string, unknown> {
    const { latest } = this;
    const { identity, before, after } = wording;
    const { id, split, language, tags, group, steps } = after;
    return {
      identity,
      id,
      question: latest.questionOf(after),
      digest: latest.caseDigestOf(after),
      input_digest: latest.inputDigestOf(after),
      group_digest: group && latest.digestOf(groupKey(group)),
      variant: after.variant,
      expected_digest: group && latest.digestOf(steps.map(({ expected }) => expected)),
      split,
      language,
      tags,
      metrics: metricsOf(after),
      needs_judge: needsJudge(after),
      saved_by: before && !losesWork(wording) ? before.savedBy : this.author,
      origin: after.origin && { ...after.origin, document: undefined },
    };
  }
}

/** Deletes the batches that meet an SQL condition on `unsaved_cases`. */
export async function discardCases(inTenant: InTenant, condition: string, values: unknown[] = []): Promise<void> {
  const discardBatch = async (transaction: Transaction): Promise<boolean> => {
    const [batch] = await transaction.rows<{ numbers: string[] }>(
      `DELETE FROM unsaved_cases WHERE ctid = (SELECT ctid FROM unsaved_cases WHERE ${condition} LIMIT 1 FOR UPDATE)
       RETURNING numbers`,
      values,
    );
    if (!batch) return false;
    transaction.erasesTexts = true;
    for (const table of ['case_texts', 'locked_questions', 'cases'])
      await transaction.rows(`DELETE FROM ${table} WHERE number = ANY($1)`, [batch.numbers]);
    return true;
  };
  while (await inTenant(discardBatch));
}
