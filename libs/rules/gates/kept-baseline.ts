import type { Message } from '#i18n';
import { type EarlierCases, isUnderBarOn, lostCases } from './changed-cases.ts';
import type { EvidenceRun } from './evidence.ts';
import { Measurer } from './measurer.ts';

// A baseline from an evidence file. Nobody's permission guards the cases then, so none that it had may quietly go.

/** The runs with each attempt moved to another index. One that has none is left out. */
export function movedRuns(runs: EvidenceRun[], indexOf: (position: number) => number | undefined): EvidenceRun[] {
  return runs.map((run) => ({
    ...run,
    attempts: run.attempts.flatMap((attempt) => {
      const index = indexOf(attempt.case);
      return index === undefined ? [] : { ...attempt, case: index };
    }),
  }));
}

/**
 * Why a pass may come from a change of the cases. It must also hold with each case of the baseline that is changed, gone
 * or unreadable counted as failed. `runs` are the baseline's, on its own cases.
 */
export function whyCasesMatter(measurer: Measurer, earlier: EarlierCases, runs: EvidenceRun[]): Message | undefined {
  const { rule, evidence } = measurer;
  const lost = lostCases(measurer, earlier);
  const holdsWithLostFailed = (): boolean => {
    const added = new Map(lost.map((position, index) => [position, evidence.cases.length + index]));
    const widened = new Measurer(rule, {
      ...evidence,
      cases: [...evidence.cases, ...lost.flatMap((position) => earlier.cases[position] ?? [])],
      baselineRuns: movedRuns(runs, (position) => added.get(position) ?? earlier.counterpartOf(position)?.position),
    });
    return widened.passes(measurer.newest);
  };
  if (lost.length > 0 && (rule.kind === 'parity' || !holdsWithLostFailed()))
    return { code: 'branches.kept.lost', params: { count: lost.length } };
  return isUnderBarOn(measurer, earlier) ? { code: 'branches.kept.rescued' } : undefined;
}
