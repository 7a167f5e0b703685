import type { Counts, RunSummary, RunView, UsageSummary } from '#contracts';
import { formatCost, formatDuration, formatNumber, UNKNOWN } from '#i18n';
import { describeCarried, describeLateScores } from '#rules';
import { EXIT, worstExitCodeOf } from '../exit-codes.ts';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { metricLines, mistakeLines } from './metrics.ts';
import { shortHash } from './output.ts';
import { placeInQueue } from './progress.ts';
import { tableLines } from './table.ts';

const DERIVED = {
  resume: 'resumed',
  'retry-errors': 'resumed',
  'judge-again': 'judged-again',
  'score-again': 'scored-again',
} as const;

/** All of a run but its attempts. */
export function summaryLines(terminal: Terminal, run: RunView): string[] {
  const judges = judgeLines(terminal, run);
  return [
    ...headLines(terminal, run),
    ...metricLines(terminal, run),
    ...mistakeLines(terminal, run),
    ...(judges.length > 0 ? ['', ...judges] : []),
    ...usageLines(terminal, run),
  ];
}

/** Passed out of planned, in the colour of the worst of the runs. */
export function countsLine(terminal: Terminal, counts: Counts, runs: RunSummary[]): string {
  const exitCode = worstExitCodeOf(runs);
  const colour = exitCode === EXIT.passed ? 'green' : exitCode === EXIT.failed ? 'red' : 'yellow';
  const passed = terminal.styled('bold', terminal.styled(colour, terminal.text('cli.summary.passed', counts)));
  const others = (['failed', 'unscored', 'errored', 'cancelled'] as const)
    .filter((outcome) => counts[outcome] > 0)
    .map((outcome) => terminal.text(`cli.summary.count.${outcome}`, { n: counts[outcome] }));
  return [passed, ...others].join(', ');
}

export function headLines(terminal: Terminal, run: RunSummary): string[] {
  const { id, counts, service, testSet, repetitions, stop, derived, timings } = run;
  const state = placeInQueue(terminal, [run]) ?? terminal.text(`runs.state.${run.state}`);
  const hash = shortHash(run.specHash);
  const subject = [
    terminal.text('cli.summary.subject', { service, hash, testSet, version: run.provenance.testSetVersion }),
    ...(repetitions > 1 ? [terminal.text('cli.summary.repetitions', { n: repetitions })] : []),
  ];
  const duration = timings.runMs === null ? '' : `, ${formatDuration(terminal.language, timings.runMs)}`;
  return [
    countsLine(terminal, counts, [run]),
    ...(stop ? [terminal.styled('yellow', `${state}: ${plainText(stop.message)}`)] : []),
    ...(counts.failed > 0 && run.sourceFailures ? [terminal.text('runs.sources.summary', run.sourceFailures)] : []),
    ...(run.hasOlderRubrics ? [terminal.styled('yellow', terminal.text('runs.older-rubrics'))] : []),
    ...run.trouble.map(({ message }) => terminal.styled('yellow', message)),
    ...describeLateScores(terminal.language, run).map((sentence) => terminal.styled('yellow', sentence)),
    ...run.notices.map(({ message }) => terminal.styled('yellow', plainText(message))),
    subject.join(', '),
    ...(run.branch ? [terminal.text('branches.run', { branch: plainText(run.branch) })] : []),
    terminal.styled('dim', `${terminal.text('cli.summary.run', { id })}: ${state}${duration}`),
    ...(derived ? [terminal.text(`cli.summary.${DERIVED[derived.mode]}`, { id: derived.from })] : []),
    ...(run.confirms ? [terminal.text('cli.summary.confirms', { id: run.confirms })] : []),
    ...(run.carried ? [describeCarried(terminal.language, run.carried)] : []),
    ...(run.reusedVerdicts > 0 ? [terminal.text('reuse.verdicts', { count: run.reusedVerdicts })] : []),
  ];
}

export function judgeLines(terminal: Terminal, { judged, judges, panel, judgesPassedOver }: RunSummary): string[] {
  if (!judged) return [terminal.text('judging.turned-off')];
  return [
    ...judges.flatMap(({ model, simulated, unscoredCases }) => [
      simulated
        ? terminal.styled('yellow', terminal.text('cli.judge.simulated', { model }))
        : terminal.text('cli.judge.real', { model }),
      ...(unscoredCases ? [`  ${terminal.text('cli.judge.unscored', { count: unscoredCases })}`] : []),
    ]),
    ...(panel ? [`  ${terminal.text('cli.judge.disputed', { disputed: panel.disputed, judged: panel.judged })}`] : []),
    ...judgesPassedOver.map(({ reason }) => terminal.text('cli.judge.passed-over', { reason: reason.message })),
  ];
}

function usageLines(terminal: Terminal, { usage }: RunView): string[] {
  if (!usage || usage.total.calls === 0) return [];
  const heading = [terminal.text('cli.cost.usage'), ...usageHeading(terminal)];
  const roles = (['answers', 'judges'] as const).filter((role) => usage[role].calls > 0);
  const rows = [...roles, ...(roles.length > 1 ? (['total'] as const) : [])].map((role) => [
    terminal.text(`cli.cost.role.${role}`),
    ...usageCells(terminal, usage[role]),
  ]);
  const isPartial = usage.total.costs.some(({ partial }) => partial);
  return [...tableLines(terminal, [[heading, ...rows]]), ...(isPartial ? [terminal.text('cli.cost.partial')] : [])];
}

export function usageHeading(terminal: Terminal): string[] {
  return (['calls', 'input', 'output', 'cost'] as const).map((name) => terminal.text(`cli.cost.${name}`));
}

export function usageCells(
  { language }: Terminal,
  { calls, inputTokens, outputTokens, costs }: UsageSummary,
): string[] {
  return [
    ...[calls, inputTokens, outputTokens].map((amount) => formatNumber(language, amount)),
    costs.map((cost) => formatCost(language, cost)).join(', ') || UNKNOWN,
  ];
}
