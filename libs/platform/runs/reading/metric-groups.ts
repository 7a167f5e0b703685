import { isFinal } from '#contracts';
import type { Transaction } from '#database';
import { classesIn, type MetricGroup } from '#rules';
import { type Caller, may } from '../../access/index.ts';
import { openMetrics, openValues, VERSIONS } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';

/** They can be many, so they are read only for a single run. */
export async function metricGroupsFor(transaction: Transaction, caller: Caller, run: RunRow): Promise<MetricGroup[]> {
  if (!isFinal(run.state)) return [];
  const { stored, mayHaveBeenLocked } = await transaction.one<{
    stored: MetricGroup[] | null;
    mayHaveBeenLocked: boolean;
  }>(
    `SELECT metric_groups AS stored, EXISTS (
       SELECT FROM ${VERSIONS} WHERE test_set = runs.test_set AND version > $2 AND holdout_cases > 0
     ) AS "mayHaveBeenLocked" FROM runs WHERE id = $1`,
    [run.id, run.plan.testSetVersion],
  );
  if (may(caller, 'view-holdout')) return stored ?? [];

  // A tag or language that only locked cases have says something of their content.
  const groups = (stored ?? []).filter(({ by, holdoutOnly }) => by === 'split' || !holdoutOnly);
  if (!mayHaveBeenLocked || groups.every(({ by }) => by === 'split')) return groups;
  const { tag, language } = await openValues(transaction, run.versionId);
  const open = { tag: new Set(tag), language: new Set(language) };
  return groups.filter(({ by, value }) => by === 'split' || open[by].has(value));
}

/** A class that only locked cases have says something of their content, also where they were locked after the run. */
export async function classesFor(transaction: Transaction, caller: Caller, run: RunRow): Promise<string[]> {
  const { classes } = run.plan;
  if (!classes || !isFinal(run.state)) return [];
  return may(caller, 'view-holdout') ? classes : classesIn(await openMetrics(transaction, run.versionId));
}
