import { createHash } from 'node:crypto';
import { z } from 'zod';
import { EtterprovError } from '#contracts';
import type { Message } from '#i18n';

export const FORMAT = 'etterprov-backup-1';

const Job = z.object({
  name: z.string(),
  data: z.object({ tenant: z.string(), id: z.string() }),
  startAfter: z.string(),
});

const Head = z.object({ format: z.literal(FORMAT), migrations: z.array(z.string()), jobs: z.array(Job) });
export type Head = z.infer<typeof Head>;

/** Each row is in PostgreSQL's text form, which carries every type unchanged. */
const Batch = z.object({ table: z.string(), rows: z.array(z.string()) });
export type Batch = z.infer<typeof Batch>;

const Totals = z.array(z.object({ table: z.string(), rows: z.int(), digest: z.string() }));
type Totals = z.infer<typeof Totals>;

const Tail = z.object({ totals: Totals, sequences: z.array(z.object({ name: z.string(), value: z.string() })) });
export type Tail = z.infer<typeof Tail>;

/** A database's contents are a head, any number of batches, and a tail. */
export const Part = z.union([Batch, Head, Tail]);
export type Part = z.infer<typeof Part>;

export interface Copied {
  tables: number;
  rows: number;
  /** Evaluations that go on when a worker starts on the copy. */
  unfinished: number;
}

/** Sums up each table's rows, in a way that does not depend on their order. */
export class Tally {
  private readonly tables = new Map<string, { rows: number; sum: bigint }>();

  add({ table, rows }: Batch): void {
    const total = this.tables.get(table) ?? { rows: 0, sum: 0n };
    for (const row of rows) total.sum += BigInt(`0x${createHash('sha256').update(row).digest('hex')}`);
    total.rows += rows.length;
    this.tables.set(table, total);
  }

  get totals(): Totals {
    return [...this.tables].map(([table, { rows, sum }]) => ({ table, rows, digest: sum.toString(16) }));
  }
}

/** Reads contents to their end, and refuses them unless they add up to what their tail says. */
export async function verify(parts: AsyncIterable<Part>, expected?: Tail): Promise<Copied> {
  const tally = new Tally();
  let [tail, unfinished] = [expected, 0];
  for await (const part of parts) {
    if ('rows' in part) tally.add(part);
    else if ('jobs' in part) unfinished = part.jobs.length;
    else tail ??= part;
  }
  if (!tail) refuse({ code: 'database.damaged' });
  const { totals } = tally;
  const differing = [...missingFrom(totals, tail.totals), ...missingFrom(tail.totals, totals)];
  if (differing.length > 0)
    refuse({ code: 'database.differs', params: { tables: [...new Set(differing)].join(', ') } });
  return { tables: totals.length, rows: totals.reduce((sum, { rows }) => sum + rows, 0), unfinished };
}

export function refuse(reason: Message): never {
  throw new EtterprovError('cannot-copy', {}, [reason]);
}

function missingFrom(these: Totals, those: Totals): string[] {
  return those
    .filter((that) => !these.some(({ table, digest }) => table === that.table && digest === that.digest))
    .map(({ table }) => table);
}
