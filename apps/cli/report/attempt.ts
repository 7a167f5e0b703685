import type { Input, RunSummary } from '#contracts';
import { evaluatorLabel, outputOf } from '#rules';
import type { ShownAttempt, ShownScore } from '../content/shown-attempts.ts';
import { plainText, shortened } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';

const EXCERPT_LENGTH = 200;

/** An attempt in plain lines: what went wrong, with excerpts. With `all`, every criterion too, and nothing cut. */
export function describeAttempt(
  terminal: Terminal,
  { repetitions }: RunSummary,
  attempt: ShownAttempt,
  { all }: { all: boolean },
): { title: string; reasons: string[]; exchanges: string[] } {
  const { steps = [], error, scores } = attempt;
  const length = all ? Infinity : EXCERPT_LENGTH;
  const title = [
    plainText(attempt.case),
    ...(repetitions > 1 ? [terminal.text('cli.cases.repetition', { n: attempt.repetition })] : []),
    ...(attempt.split === 'holdout' ? [terminal.text('cli.metrics.split.holdout')] : []),
  ];
  const hasSteps = steps.length > 1 || scores.some(({ step }) => step > 1);
  const reasons = [
    ...(attempt.hidden ? [terminal.text('cli.cases.hidden')] : []),
    ...(error ? [plainText(error.message ?? terminal.text('cli.cases.error', { code: error.code }))] : []),
    ...scores
      .filter((score) => needsExplaining(score) || (all && score.criteria))
      .flatMap((score) => [scoreLine(terminal, score, hasSteps), ...criterionLines(terminal, score, all)]),
  ];
  const exchanges = steps.flatMap(({ input = '', answer }) => {
    const refused = answer?.refused ? `${terminal.text('cli.cases.refused')} ` : '';
    return [
      inputLine(terminal, input, length),
      ...(answer ? [terminal.text('cli.cases.output', { text: refused + shortened(outputOf(answer), length) })] : []),
    ];
  });
  return { title: title.join(', '), reasons: reasons.map((reason) => shortened(reason, 2 * length)), exchanges };
}

export function inputLine(terminal: Terminal, input: Input, length = Infinity): string {
  const asked = typeof input === 'string' ? input : JSON.stringify(input);
  return terminal.text('cli.cases.input', { text: shortened(asked, length) });
}

function needsExplaining({ deciding, status, passed }: ShownScore): boolean {
  return deciding && status !== 'not-applicable' && (status !== 'scored' || passed === false);
}

function scoreLine(terminal: Terminal, score: ShownScore, hasSteps: boolean): string {
  const label = [
    terminal.explain(evaluatorLabel(score.evaluator)),
    ...(hasSteps ? [terminal.text('cli.cases.step', { n: score.step })] : []),
    ...(score.judge?.simulated ? [terminal.text('cli.cases.simulated')] : []),
  ];
  const outcome = score.status !== 'scored' ? 'unscored' : score.passed ? 'passed' : 'failed';
  return `${label.join(', ')}: ${plainText(score.reason?.message ?? terminal.text(`runs.outcome.${outcome}`))}`;
}

function criterionLines(terminal: Terminal, { criteria = [], reason }: ShownScore, all: boolean): string[] {
  const listed = criteria.filter(({ verdict }) => all || verdict !== 'pass');
  const isNamedAbove = !all && listed.length === 1 && reason?.message !== undefined;
  return listed.flatMap(({ criterion, verdict, explanation }) =>
    isNamedAbove
      ? [`  - ${plainText(explanation ?? '')}`]
      : [
          `  - ${terminal.text(`cli.cases.verdict.${verdict}`, { criterion })}`,
          ...(explanation ? [`    ${plainText(explanation)}`] : []),
        ],
  );
}
