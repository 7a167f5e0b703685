import canonicalize from 'canonicalize';
import type { Case, Expected, Split } from '#contracts';
import type { InTenant, Transaction } from '#database';
import { type CaseRow, pacer } from '#formats';
import { groupKey, sentBy } from '#rules';
import { sha256 } from '../setup/index.ts';
import { caseList } from './case-lists.ts';
import { defaultsOf } from './defaults.ts';
import type { TestSetVersionRow } from './entities.ts';
import type { Row } from './pairing.ts';
import { latestVersion } from './queries.ts';
import { questionOf, tenantSalt } from './questions.ts';
import { inBatches, type StoredCase, storedCases } from './stored-cases.ts';

interface ErasedCase {
  number: number;
  question: string;
  split: Split;
}

/** A test set as it stood at one moment, for a new version to be made from. */
export class LatestCases {
  private members?: Set<number>;

  static read(inTenant: InTenant, testSet: string): Promise<LatestCases> {
    return inTenant(async (transaction) => {
      const version = await latestVersion(transaction, testSet);
      const [own] = await transaction.rows<{ salt: string }>('SELECT salt FROM test_sets WHERE name = $1', [testSet]);
      const salts = { tenant: await tenantSalt(transaction), testSet: own?.salt ?? '' };
      const list = version ? await caseList(transaction, version.id) : [];
      return new LatestCases(
        inTenant,
        testSet,
        version,
        list,
        await erasedCases(transaction),
        await defaultsOf(transaction, testSet),
        salts,
      );
    });
  }

  private constructor(
    readonly inTenant: InTenant,
    readonly testSet: string,
    readonly version: TestSetVersionRow | null,
    readonly list: number[],
    /** In all of the tenant's test sets. */
    readonly erased: ErasedCase[],
    readonly defaults: Expected,
    private readonly salts: { tenant: string; testSet: string },
  ) {}

  holds(number: number): boolean {
    return (this.members ??= new Set(this.list)).has(number);
  }

  all(): Promise<StoredCase[]> {
    return storedCases(this.inTenant, this.list);
  }

  /** Every wording that has had one of these ids. */
  async numbersNamed(ids: string[]): Promise<number[]> {
    const statement = 'SELECT number::float8 FROM cases WHERE id = ANY($1) AND test_set = $2';
    return (await inBatches<{ number: number }>(this.inTenant, statement, ids, this.testSet)).map((row) => row.number);
  }

  async named(ids: string[]): Promise<StoredCase[]> {
    const numbers = (await this.numbersNamed(ids)).filter((number) => this.holds(number));
    return storedCases(this.inTenant, numbers);
  }

  async inGroups(names: string[]): Promise<StoredCase[]> {
    const digests = names.map((name) => this.digestOf(groupKey(name)));
    const statement = 'SELECT number::float8 FROM cases WHERE group_digest = ANY($1)';
    const numbers = (await inBatches<{ number: number }>(this.inTenant, statement, digests)).map((row) => row.number);
    return storedCases(
      this.inTenant,
      numbers.filter((number) => this.holds(number)),
    );
  }

  questionOf(testCase: Case): string {
    return questionOf(this.salts.tenant, testCase);
  }

  digestOf(value: unknown): string {
    return sha256(this.salts.testSet + canonicalize(value)).slice(0, 32);
  }

  /** Of what the service is asked, and what is expected of it. */
  caseDigestOf({ type, language, setup, context, steps }: Case): string {
    return this.digestOf({ type, language, setup, context, steps });
  }

  inputDigestOf(testCase: Case): string {
    return this.digestOf({ language: testCase.language, inputs: sentBy(testCase) });
  }

  /** Adds to each row what the test set knows of its question. `current` are the cases that it may be paired with. */
  async recognise(written: CaseRow[], current: StoredCase[]): Promise<Row[]> {
    const pace = pacer();
    const rows: Row[] = [];
    for (const row of written) {
      await pace();
      rows.push({ ...row, place: rows.length + 1, question: this.questionOf(row.testCase) });
    }
    if (!this.version) return rows;

    const askedToday = new Set(current.map(({ question }) => question));
    const earlier = await inBatches<{ question: string; identity: string; id: string; numbers: number[] }>(
      this.inTenant,
      `SELECT *, to_json(ARRAY(SELECT number FROM cases WHERE identity = last.identity)) AS numbers FROM (
         SELECT DISTINCT ON (question) question, identity, id FROM cases
         WHERE question = ANY($1) AND test_set = $2 AND NOT erased AND branch IS NULL
         ORDER BY question, number DESC) AS last`,
      rows.flatMap(({ question }) => (askedToday.has(question) ? [] : question)),
      this.testSet,
    );
    const askers = new Map(earlier.map((asker) => [asker.question, asker]));
    for (const row of rows) {
      const asker = askers.get(row.question);
      if (asker) row.askedBy = { ...asker, isRemoved: !asker.numbers.some((number) => this.holds(number)) };
    }
    return rows;
  }

  async lockedAmong(rows: Row[]): Promise<Row[]> {
    if (!this.version) return [];
    const locked = await inBatches<{ question: string }>(
      this.inTenant,
      'SELECT DISTINCT question FROM locked_questions WHERE question = ANY($1) AND test_set = $2',
      rows.map(({ question }) => question),
      this.testSet,
    );
    const questions = new Set(locked.map(({ question }) => question));
    return rows.filter(({ question }) => questions.has(question));
  }

  /** A case that format 1 erased is known only by the digest of its input. */
  async erasedAmong(rows: Row[]): Promise<Row[]> {
    if (this.erased.length === 0) return [];
    const pace = pacer();
    const questions = new Set(this.erased.map(({ question }) => question));
    const found: Row[] = [];
    for (const row of rows) {
      await pace();
      if (questions.has(row.question) || questions.has(this.inputDigestOf(row.testCase))) found.push(row);
    }
    return found;
  }
}

export function erasedCases(transaction: Transaction): Promise<ErasedCase[]> {
  return transaction.rows('SELECT number::float8, question, split FROM cases WHERE erased');
}
