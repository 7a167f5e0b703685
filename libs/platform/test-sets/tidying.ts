import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type { Case } from '#contracts';
import { Database, type InTenant, type Transaction } from '#database';
import { caseText } from './fragments.ts';
import { lockMessages } from './locks.ts';
import { questionOf, tenantSalt } from './questions.ts';
import { discardCases } from './unsaved-cases.ts';

const SWEEP_EVERY_MS = 300_000;

/** A writer that is only slow finds its cases gone, and writes them again. */
const ABANDONED = `version_id IN (
  SELECT version_id FROM unsaved_cases GROUP BY 1 HAVING max(written_at) < now() - interval '2 minutes')`;

/** Clears away the cases of imports that were interrupted, and completes those that format 1 stored. */
@Injectable()
export class Tidying implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Etterprov');
  private timer?: NodeJS.Timeout;

  constructor(private readonly database: Database) {}

  async onModuleInit(): Promise<void> {
    for (const inTenant of await this.tenants()) while (await inTenant(fillInQuestions));
    // No other process can be writing to an embedded database.
    await this.sweep(this.database.isEmbedded ? 'true' : ABANDONED);
    this.timer = setInterval(() => void this.sweep(ABANDONED), SWEEP_EVERY_MS).unref();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private async sweep(condition: string): Promise<void> {
    try {
      for (const inTenant of await this.tenants()) await discardCases(inTenant, condition);
      await this.database.scrub();
    } catch (error) {
      this.logger.error(`Clearing away interrupted imports will be tried again: ${(error as Error).message}`);
    }
  }

  private async tenants(): Promise<InTenant[]> {
    const tenants = await this.database.acrossTenants('tidying test sets');
    return tenants.map((tenant) => this.database.forTenant(tenant));
  }
}

/** Gives a batch of format 1's cases their questions, if any are left, and locks those whose input was locked. */
async function fillInQuestions(transaction: Transaction): Promise<boolean> {
  const rows = await transaction.rows<{ number: string; body: Case; isLocked: boolean }>(
    `SELECT number, ${caseText()} AS body, EXISTS (SELECT FROM locked_questions WHERE question = input_digest) AS "isLocked"
     FROM cases WHERE question = input_digest AND NOT erased ORDER BY number LIMIT 1000 FOR UPDATE`,
  );
  if (rows.length === 0) return false;
  const salt = await tenantSalt(transaction);
  await transaction.rows(
    `WITH filled AS (
       UPDATE cases SET question = ($2::text[])[array_position($1::bigint[], number)] WHERE number = ANY($1)
       RETURNING question, input_digest
     ) INSERT INTO locked_questions (number, question, test_set)
       SELECT number, filled.question, test_set FROM filled JOIN locked_questions ON locked_questions.question = input_digest
       ON CONFLICT DO NOTHING`,
    [rows.map(({ number }) => number), rows.map(({ body }) => questionOf(salt, body))],
  );
  await lockMessages(
    transaction,
    rows.filter(({ isLocked }) => isLocked),
  );
  return true;
}
