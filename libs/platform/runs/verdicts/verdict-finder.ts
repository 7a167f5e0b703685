import { setImmediate } from 'node:timers/promises';
import { type Database, despiteOutage } from '#database';
import type { KeptVerdict } from '../../judging/index.ts';
import { caseAt, OPEN } from '../../test-sets/index.ts';
import { type AttemptTexts, hearingsIn } from '../stored-attempts.ts';
import { mayBeSeen } from './seen-keys.ts';

/** Most answers are new, so this is all that most batches cost. Its plan is kept, since the table is large by then. */
const KNOWN = 'SELECT key FROM verdicts WHERE key = ANY($1::uuid[])';

/** A verdict on a hidden case stays in its test set. In another, its reuse would confirm a guess at that case. */
const NEWEST = `SELECT wanted.key, newest.* FROM unnest($1::uuid[]) AS wanted (key), LATERAL (
    SELECT run_id AS run, (SELECT body FROM attempt_texts AS texts
      WHERE (texts.run_id, texts.position, texts.repetition) = (verdicts.run_id, verdicts.position, verdicts.repetition)) AS texts
    FROM verdicts WHERE verdicts.key = wanted.key AND (
      SELECT runs.test_set = $2 OR (SELECT ${OPEN} FROM ${caseAt('runs.version_id', 'verdicts.position')})
      FROM runs WHERE runs.id = verdicts.run_id)
    ORDER BY seq DESC LIMIT 1) AS newest`;

interface Row {
  key: string;
  run: string;
  texts: AttemptTexts | null;
}

/** Finds stored verdicts for one test set. All keys that come while one look-up is under way go into the next. */
export class VerdictFinder {
  private keys: string[] = [];
  private current: Promise<unknown> = Promise.resolve();
  private next?: Promise<Map<string, Row>>;

  /** With `hasSeenAll`, a key that this process has not met is known to be new without a look-up. */
  constructor(
    private readonly database: Database,
    private readonly tenant: string,
    private readonly testSet: string,
    private readonly hasSeenAll: boolean,
  ) {}

  /** `digest` tells the question from those of the attempt's other steps. */
  async find(key: string, model: string, digest: string): Promise<KeptVerdict | undefined> {
    if (this.hasSeenAll && !mayBeSeen(key)) return undefined;
    this.keys.push(key);
    const row = (await (this.next ??= this.lookUpSoon())).get(key);
    if (!row) return undefined;
    const tries = hearingsIn(row.texts).find((hearing) => hearing && digest.startsWith(hearing.digest))?.tries;
    const { servedModel, reply, reasoning } = tries?.find((each) => each.model === model && !each.problem) ?? {};
    return reply ? { model, servedModel, reply, reasoning, reusedFrom: row.run } : undefined;
  }

  private async lookUpSoon(): Promise<Map<string, Row>> {
    await Promise.allSettled([this.current]);
    await setImmediate();
    const keys = this.keys.splice(0);
    this.next = undefined;
    const rows = despiteOutage(() => this.lookUp(keys));
    this.current = rows;
    return new Map((await rows).map((row) => [row.key.replaceAll('-', ''), row]));
  }

  private async lookUp(keys: string[]): Promise<Row[]> {
    const { database, tenant, testSet } = this;
    const rows = this.hasSeenAll
      ? undefined
      : await database.onceInTenant<{ key: string }>(tenant, { name: 'known-verdicts', text: KNOWN, values: [keys] });
    const known = [...new Set(rows?.map(({ key }) => key) ?? keys)];
    if (known.length === 0) return [];
    return database.onceInTenant<Row>(tenant, { text: NEWEST, values: [known, testSet] });
  }
}
