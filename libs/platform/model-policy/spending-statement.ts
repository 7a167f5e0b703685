import type { Cap, Purpose } from '#contracts';
import { allInput, type Ledger } from '#rules';

/** A calendar month in UTC, by the database's clock, so that all instances agree on it. */
export const PRESENT_MONTH = `to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM')`;

export interface Spent {
  /** Null for calls that serve none. */
  service: string | null;
  purpose: Purpose;
  ledger: Ledger;
}

/** A tenant's own cap, and what it has spent this month in each currency. */
export interface Books {
  own: Cap | null;
  totals: Cap[] | null;
}

export const HAS_OWN_CAP = 'EXISTS (SELECT FROM monthly_caps)';

/** An expression for `Books`. A statement cannot read its own writes, so it gives the totals that it has written. */
export function books(writtenTotals = ''): string {
  return `json_build_object(
    'own', (SELECT json_build_object('amount', amount, 'currency', currency) FROM monthly_caps),
    'totals', (SELECT json_agg(totals) FROM (
      SELECT currency, max(amount) AS amount FROM (
        SELECT currency, amount FROM monthly_totals WHERE month = ${PRESENT_MONTH}
        ${writtenTotals && `UNION ALL SELECT currency, amount FROM ${writtenTotals}`}
      ) AS seen GROUP BY currency
    ) AS totals))`;
}

/**
 * Parts of a WITH clause that add `spendingRows` to the books, of which `totalled` holds the new totals. A tenant's
 * writers queue for its total, so each learns of all that came before it, on any instance. They take that lock before
 * any on `spending`, and so cannot deadlock.
 */
export function addSpending(rows: string, condition = 'true'): string {
  return `
  spent AS (SELECT * FROM json_populate_recordset(NULL::spending, ${rows}::json) WHERE ${condition}),
  totalled AS (
    INSERT INTO monthly_totals (month, currency, amount)
    SELECT ${PRESENT_MONTH}, currency, sum(amount) FROM spent GROUP BY currency ORDER BY currency
    ON CONFLICT (tenant, month, currency) DO UPDATE SET amount = monthly_totals.amount + excluded.amount
    RETURNING currency, amount
  ), itemised AS (
    INSERT INTO spending AS old (month, service, model, purpose, currency, amount, estimated, partial,
                                 calls, unmetered, unpriced, input_tokens, output_tokens)
    SELECT ${PRESENT_MONTH}, service, model, purpose, currency, sum(amount), bool_or(estimated), bool_or(partial),
           sum(calls), sum(unmetered), sum(unpriced), sum(input_tokens), sum(output_tokens)
    FROM spent WHERE model IS NOT NULL AND (SELECT count(*) FROM totalled) > 0
    GROUP BY service, model, purpose, currency
    ON CONFLICT (tenant, month, service, model, purpose, currency) DO UPDATE SET
      amount = old.amount + excluded.amount, estimated = old.estimated OR excluded.estimated,
      partial = old.partial OR excluded.partial, calls = old.calls + excluded.calls,
      unmetered = old.unmetered + excluded.unmetered, unpriced = old.unpriced + excluded.unpriced,
      input_tokens = old.input_tokens + excluded.input_tokens, output_tokens = old.output_tokens + excluded.output_tokens
  )`;
}

const NO_CALLS = { calls: 0, unmetered: 0, unpriced: 0, input_tokens: 0, output_tokens: 0 };

/**
 * A row for each currency of each model. The first carries the calls and their tokens. The estimates for calls that
 * were cut off have no model, and so reach only the totals that caps read.
 */
export function spendingRows(spent: Spent[]): string {
  const rows = spent.flatMap(({ service, purpose, ledger }) =>
    ledger.flatMap(({ model, calls, unmetered = 0, unpriced = 0, tokens, amounts }) => {
      const counts = {
        calls,
        unmetered,
        unpriced,
        input_tokens: allInput(tokens),
        output_tokens: tokens?.output ?? 0,
      };
      return (amounts.length > 0 ? amounts : [{ currency: '', amount: 0 }]).map(
        ({ currency, amount, estimated = false, partial = false }, index) => ({
          service: service ?? '',
          model,
          purpose,
          currency,
          amount,
          estimated,
          partial,
          ...(index === 0 ? counts : NO_CALLS),
        }),
      );
    }),
  );
  const estimates = spent.flatMap(({ ledger }) => ledger.flatMap(({ cutOff }) => cutOff?.amounts ?? []));
  return JSON.stringify([...rows, ...estimates]);
}
