import { createCipheriv, createDecipheriv, hash, randomBytes } from 'node:crypto';
import type { Transaction } from '#database';
import { pacer, type TracedAnswer, type TracePart } from '#formats';
import { listsBy } from '#rules';
import type { Watch } from '../queries.ts';
import { EarlyMasks } from './early-masks.ts';

/** `isLocked` says that a holdout case asks it, which cannot be seen once it is masked. */
type Part = Omit<TracePart, 'service' | 'records'> & { isLocked?: boolean };

interface Row {
  key: string;
  digest: string;
  /** In base64. */
  sealed: string;
}

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/** Outlasts the slowest call, and an exporter's retries. */
const IN_TIME = `received_at > now() - interval '1 hour'`;

/**
 * The questions and passages that wait for their answers, which may come to another instance. They are masked, and
 * then encrypted under the trace's id, which is not stored with them. Only the rest of that trace can open them, so
 * they hold nothing for a search or an erasure to find.
 */
export class HeldParts {
  constructor(private readonly watch: Pick<Watch, 'seed' | 'language'>) {}

  async seal(parts: Part[]): Promise<Row[]> {
    const rows: Row[] = [];
    const pace = pacer();
    for (const { trace, span, at, input, sources, isLocked } of parts) {
      const plain = JSON.stringify({ span, at, isLocked, ...this.masksOf(trace).mask({ input, sources }) });
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, this.derive('cipher', trace), nonce);
      const text = Buffer.concat([cipher.update(plain), cipher.final()]);
      const digest = this.derive('digest', trace, plain).toString('hex');
      rows.push({
        key: this.keyOf(trace, span),
        digest,
        sealed: Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64'),
      });
      await pace();
    }
    return rows;
  }

  /** Gives what is held for any of these answers. Past `mostBytes`, which no answer may have, the oldest are not read. */
  async find(
    transaction: Transaction,
    answers: TracedAnswer[],
    mostBytes: number,
  ): Promise<(answer: TracedAnswer) => Part[]> {
    const keysOf = ({ trace, span }: TracedAnswer): string[] => [
      this.keyOf(trace),
      ...(span ? [this.keyOf(trace, span)] : []),
    ];
    const rows = await transaction.rows<Omit<Row, 'digest'>>(
      `SELECT key, sealed FROM (
         SELECT key, seq, sealed, sum(length(sealed)) OVER (PARTITION BY key ORDER BY seq DESC) - length(sealed) AS newer
         FROM trace_parts WHERE key = ANY($1) AND ${IN_TIME}) AS parts
       WHERE newer <= $2 ORDER BY seq`,
      [answers.flatMap(keysOf), mostBytes],
    );
    const byKey = listsBy(rows, ({ key }) => key);
    return (answer) => {
      const masks = this.masksOf(answer.trace);
      return keysOf(answer)
        .flatMap((key) => byKey.get(key) ?? [])
        .map((row) => this.open(row, answer.trace))
        .map((part) => ({ ...part, ...masks.restore(part, answer.output ?? '') }));
    };
  }

  private open(row: Pick<Row, 'sealed'>, trace: string): Part {
    const sealed = Buffer.from(row.sealed, 'base64');
    const decipher = createDecipheriv(CIPHER, this.derive('cipher', trace), sealed.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const plain = Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return { ...(JSON.parse(plain.toString()) as Omit<Part, 'trace'>), trace };
  }

  private masksOf(trace: string): EarlyMasks {
    return new EarlyMasks(this.derive('masks', trace).toString('hex'), this.watch.language);
  }

  private keyOf(trace: string, span = ''): string {
    return this.derive('key', trace, span).toString('hex', 0, 16);
  }

  private derive(purpose: string, ...from: string[]): Buffer {
    return hash('sha256', [purpose, this.watch.seed, ...from].join(' '), 'buffer');
  }
}

/** A part that is sent again is held once. */
export async function hold(transaction: Transaction, rows: Row[]): Promise<void> {
  await transaction.rows(
    `INSERT INTO trace_parts (key, digest, sealed) SELECT * FROM unnest($1::text[], $2::text[], $3::text[])
     ON CONFLICT DO NOTHING`,
    (['key', 'digest', 'sealed'] as const).map((name) => rows.map((row) => row[name])),
  );
}

/** Deletes some of the parts that are past their time, and says whether it found any. */
export function expireParts(transaction: Transaction): Promise<boolean> {
  return transaction.has(
    `DELETE FROM trace_parts WHERE seq = ANY(ARRAY(
       SELECT seq FROM trace_parts WHERE NOT (${IN_TIME}) LIMIT 5000 FOR UPDATE SKIP LOCKED)) RETURNING true`,
  );
}
