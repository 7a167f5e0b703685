import { isDeepStrictEqual } from 'node:util';
import { EtterprovError, type Expected } from '#contracts';
import type { Transaction } from '#database';
import { pacer } from '#formats';
import type { Message } from '#i18n';
import { problemsWithCase, withDefaults, withoutDefaults } from '#rules';
import type { Change } from './changes.ts';

const MOST_PROBLEMS = 100;

export async function defaultsOf(transaction: Transaction, testSet: string): Promise<Expected> {
  const [defaults = {}] = await transaction.column<Expected>('SELECT defaults FROM test_sets WHERE name = $1', [
    testSet,
  ]);
  return defaults;
}

export async function saveDefaults(transaction: Transaction, testSet: string, defaults: Expected): Promise<void> {
  await transaction.rows('UPDATE test_sets SET defaults = $2 WHERE name = $1', [testSet, JSON.stringify(defaults)]);
}

/** Gives stored cases the new defaults in place of the old. A case that is not open is never named in a refusal. */
export async function replaceDefaults(changes: Change[], old: Expected, next: Expected): Promise<void> {
  if (isDeepStrictEqual(old, next)) return;
  const pace = pacer();
  const problems: Message[] = [];
  for (const change of changes) {
    await pace();
    if (!change.before || !change.after) continue;
    change.after = withDefaults(withoutDefaults(change.after, old), next);
    const [problem] = problemsWithCase(change.after);
    if (problem)
      problems.push(
        change.before.isOpen ? { ...problem, at: { case: change.after.id } } : { code: 'services.defaults-unfit' },
      );
    if (problems.length === MOST_PROBLEMS) break;
  }
  if (problems.length > 0) throw new EtterprovError('invalid-test-set', {}, problems);
}
