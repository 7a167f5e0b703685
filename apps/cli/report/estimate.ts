import type { EstimateView } from '#contracts';
import { formatAmount, formatDuration, formatNumber, UNKNOWN } from '#i18n';
import { describeExpectedCost, describeLikelyCost, describeSaving } from '#rules';
import { EXIT } from '../exit-codes.ts';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { printOutput } from './output.ts';

/** Leaves out a cap's refusals, since starting the work reports them. */
export function estimateLines(terminal: Terminal, estimate: EstimateView): string[] {
  const { language } = terminal;
  const { calls, confirmingRuns, durationMs, unpricedModels, leftThisMonth, rough, warnings } = estimate;
  const figures = {
    calls: formatNumber(language, calls.answers + calls.judges),
    time: durationMs === null ? UNKNOWN : formatDuration(language, Math.max(1000, durationMs)),
    cost: describeExpectedCost(language, estimate),
  };
  return [
    terminal.text('spending.estimate.line', figures),
    ...describeLikelyCost(language, estimate),
    ...describeSaving(language, estimate),
    ...(confirmingRuns > 0 ? [terminal.text('spending.estimate.confirming', { count: confirmingRuns })] : []),
    ...(rough ? [terminal.text('spending.estimate.rough')] : []),
    ...(unpricedModels.length > 0
      ? [terminal.text('spending.estimate.unpriced', { models: unpricedModels.join(', ') })]
      : []),
    ...(leftThisMonth
      ? [terminal.text('spending.estimate.left', { amount: formatAmount(language, leftThisMonth) })]
      : []),
    ...warnings.map(({ message }) => terminal.styled('yellow', plainText(message))),
  ];
}

/** For `--estimate`. Gives the exit code, which is an error where a cap would refuse the start. */
export async function printEstimate(terminal: Terminal, estimate: EstimateView, json: boolean): Promise<number> {
  const refusals = estimate.refusals.map(({ message }) => terminal.styled('red', plainText(message)));
  await printOutput(
    terminal,
    { json },
    { value: estimate, lines: [...estimateLines(terminal, estimate), ...refusals] },
  );
  return refusals.length > 0 ? EXIT.error : EXIT.passed;
}
