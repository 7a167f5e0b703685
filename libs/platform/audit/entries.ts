import type { AuditEntry, AuditFilter } from '#contracts';
import type { Transaction } from '#database';

/** Those that match the filter, with a number above `after` and below `below`. */
export interface Selection extends AuditFilter {
  after?: number;
  below?: number;
}

/** SQL by which other features read the log. */
export const AUDIT_LOG = '(SELECT seq, at, actor, action, service, reason, details FROM audit_log) AS entries';

/** A service's test sets are read from the log itself, so those that it no longer has count too. */
const SELECTED = `FROM audit_log
  WHERE seq > $1 AND ($2::int IS NULL OR seq < $2) AND ($3::text IS NULL OR action = $3) AND ($4::text IS NULL OR actor = $4)
    AND ($5::text IS NULL OR service = $5
      OR service IS NULL AND test_set = ANY (ARRAY(SELECT DISTINCT test_set FROM audit_log WHERE service = $5)))
    AND ($6::text IS NULL OR test_set = $6) AND ($7::text IS NULL OR run = $7)
    AND ($8::timestamptz IS NULL OR at >= $8) AND ($9::timestamptz IS NULL OR at < $9)
    AND ($10::text IS NULL OR actor ~ $10)`;

export async function readEntries(
  transaction: Transaction,
  selection: Selection,
  order: 'ASC' | 'DESC',
  limit: number,
): Promise<AuditEntry[]> {
  const rows = await transaction.rows<Omit<AuditEntry, 'at'> & { at: Date }>(
    `SELECT tenant, seq, at, actor, action, subject, reason, details, previous, hash ${SELECTED}
     ORDER BY seq ${order} LIMIT $11`,
    [...valuesOf(selection), limit],
  );
  return rows.map((row) => ({ ...row, at: new Date(row.at).toJSON() }));
}

export function countEntries(transaction: Transaction, selection: Selection): Promise<number> {
  return transaction.value(`SELECT count(*)::int ${SELECTED}`, valuesOf(selection));
}

function valuesOf(selection: Selection): unknown[] {
  const { after = -(2 ** 31), below, action, actor, actorContains, service, testSet, run, from, before } = selection;
  const times = [from, before].map((time) => time && new Date(time));
  return [after, below, action, actor, service, testSet, run, ...times, actorContains && inAnyCase(actorContains)];
}

/** A pattern for the text. Whether the database knows that Ø is ø depends on how it was set up. */
function inAnyCase(text: string): string {
  const exactly = (form: string): string => form.replaceAll(/[^\w\P{ASCII}]/gu, '\\$&');
  return text.replaceAll(/./gsu, (each) => `(?:${exactly(each.toLowerCase())}|${exactly(each.toUpperCase())})`);
}
