import type { Case } from '#contracts';
import type { Transaction } from '#database';
import { saidKeys, sentKey } from '#rules';
import { sha256 } from '../setup/index.ts';

/** It keeps a digest from giving away a text that has been erased. */
export async function tenantSalt(transaction: Transaction): Promise<string> {
  await transaction.rows('INSERT INTO label_salts DEFAULT VALUES ON CONFLICT DO NOTHING');
  return transaction.value('SELECT salt FROM label_salts');
}

/** The same for a case and its copies in all of a tenant's test sets, whatever their language and expectations. */
export function questionOf(salt: string, testCase: Case): string {
  return sha256(salt + sentKey(testCase)).slice(0, 32);
}

/** One for each step, since a service that reports its answers does so a step at a time. */
export function messagesOf(salt: string, testCase: Case): string[] {
  return saidKeys(testCase).map((key) => sha256(salt + key).slice(0, 32));
}
