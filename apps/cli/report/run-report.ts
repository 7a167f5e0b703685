import { stripVTControlCharacters } from 'node:util';
import { isFinal, type Outcome, type RunSummary } from '#contracts';
import type { CheckOutcome, ReportCheck, ReportSection } from '#formats';
import type { AttemptReader, ShownAttempt } from '../content/shown-attempts.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { describeAttempt } from './attempt.ts';
import { everyAttemptOf, firstProblemsOf } from './attempts.ts';
import type { Extent } from './report-files.ts';
import { headLines, judgeLines } from './summary.ts';

const OUTCOMES: Record<Outcome, CheckOutcome> = {
  passed: 'passed',
  failed: 'failed',
  errored: 'error',
  unscored: 'error',
  cancelled: 'skipped',
};

/** A run that is not completed gets an error of its own, so that its report is never all green. */
export function runSection(
  terminal: Terminal,
  run: RunSummary,
  read: AttemptReader,
  extent: Extent,
  url?: string,
): ReportSection {
  const { service, testSet, state, counts } = run;
  const isCompleted = state === 'completed';
  // The attempts of a run that is under way would not match its counts.
  const listed = isFinal(state) ? counts : { passed: 0, failed: 0, errored: 0, unscored: 0, cancelled: 0 };

  async function* checks(): AsyncGenerator<ReportCheck> {
    if (!isCompleted) {
      const [name, result] = [terminal.text('cli.report.whole-run'), terminal.text(`runs.state.${state}`)];
      yield { name, outcome: 'error', result, details: [run.stop?.message ?? terminal.text('cli.report.not-ended')] };
    }
    if (!isFinal(state)) return;
    if (extent === 'whole') {
      for await (const attempt of everyAttemptOf(read)) yield checkOf(attempt);
      return;
    }
    for await (const { outcome, attempts, more } of firstProblemsOf(run, read)) {
      yield* attempts.map(checkOf);
      if (more > 0) yield { ...resultOf(outcome), name: terminal.text('cli.report.more', { n: more }), details: [] };
    }
  }
  function checkOf(attempt: ShownAttempt): ReportCheck {
    const { title, reasons, exchanges } = describeAttempt(terminal, run, attempt, { all: extent === 'whole' });
    const seconds = (attempt.timings.answerMs + attempt.timings.scoringMs) / 1000;
    return { ...resultOf(attempt.outcome), name: title, details: [...reasons, ...exchanges], seconds };
  }
  function resultOf(outcome: Outcome): Pick<ReportCheck, 'outcome' | 'result'> {
    return { outcome: OUTCOMES[outcome], result: terminal.text(`runs.outcome.${outcome}`) };
  }

  return {
    title: `${service} / ${testSet}`,
    summary: [...headLines(terminal, run), ...judgeLines(terminal, run)].map(stripVTControlCharacters),
    link: url === undefined ? undefined : { text: terminal.text('cli.report.open'), url },
    columns: [terminal.text('cli.report.result'), terminal.text('cli.report.case'), terminal.text('cli.report.why')],
    counts: {
      passed: listed.passed,
      failed: listed.failed,
      error: listed.errored + listed.unscored + (isCompleted ? 0 : 1),
      skipped: listed.cancelled,
    },
    checks: checks(),
  };
}
