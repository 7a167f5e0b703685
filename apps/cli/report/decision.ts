import type { DecisionView, RuleVerdict } from '#contracts';
import type { CheckOutcome, Report, ReportCheck } from '#formats';
import { plainText } from '../terminal/plain-text.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { calibrationLines } from './calibration.ts';
import { shortHash } from './output.ts';

const OUTCOMES: Record<RuleVerdict, CheckOutcome> = {
  pass: 'passed',
  fail: 'failed',
  inconclusive: 'error',
  'not-applicable': 'skipped',
};

const STYLES: Record<CheckOutcome, Style> = { passed: 'green', failed: 'red', error: 'yellow', skipped: 'dim' };

export function decisionLines(terminal: Terminal, decision: DecisionView): string[] {
  const [whole, ...rules] = checksOf(terminal, decision);
  const label = ({ outcome, result }: ReportCheck): string => terminal.styled(STYLES[outcome], `${result}:`);
  return [
    `${terminal.styled('bold', label(whole))} ${plainText(decision.reason.message)}`,
    ...subjectLines(terminal, decision),
    ...rules.flatMap((rule) => ['', `${label(rule)} ${rule.name}`, ...rule.details.map((line) => `  ${line}`)]),
    ...calibrationLines(terminal, decision.judges).flatMap((line) => ['', line]),
    ...noticeLines(terminal, decision).flatMap((line) => ['', terminal.styled('yellow', line)]),
  ];
}

export function decisionReport(terminal: Terminal, decision: DecisionView, url: string): Report {
  const checks = checksOf(terminal, decision);
  const counts = { passed: 0, failed: 0, error: 0, skipped: 0 };
  for (const { outcome } of checks) counts[outcome]++;
  return [
    {
      title: terminal.text('cli.report.gate', { service: decision.service }),
      summary: [
        ...subjectLines(terminal, decision),
        ...calibrationLines(terminal, decision.judges),
        ...noticeLines(terminal, decision),
      ],
      link: { text: terminal.text('cli.report.open'), url },
      columns: [terminal.text('cli.report.result'), terminal.text('cli.report.rule'), terminal.text('cli.report.why')],
      counts,
      checks,
    },
  ];
}

/** The verdict comes first, since a gate with no rule that applies does not pass either. */
function checksOf(terminal: Terminal, { verdict, reason, rules }: DecisionView): [ReportCheck, ...ReportCheck[]] {
  return [
    {
      name: terminal.text('cli.report.decision'),
      outcome: OUTCOMES[verdict],
      result: terminal.text(`gates.verdict.${verdict}`),
      details: [reason.message],
    },
    ...rules.map(({ rule, description, verdict, reason, remedy, stoppedRuns }) => ({
      name: plainText(description),
      outcome: rule.advisory && verdict !== 'pass' ? ('skipped' as const) : OUTCOMES[verdict],
      result: terminal.text(`gates.verdict.${verdict}`),
      details: [
        plainText(reason.message),
        ...(remedy ? [plainText(remedy.message)] : []),
        ...(stoppedRuns.length > 0 ? [terminal.text('cli.gate.stopped-runs', { ids: stoppedRuns.join(', ') })] : []),
      ],
    })),
  ];
}

function subjectLines(terminal: Terminal, decision: DecisionView): string[] {
  const { service, specHash, environment, gateVersion, baselineVersion } = decision;
  const versions = [
    ...(gateVersion === null ? [] : [terminal.text('cli.gate.version', { version: gateVersion })]),
    ...(baselineVersion === null ? [] : [terminal.text('cli.gate.baseline', { version: baselineVersion })]),
  ];
  return [
    terminal.text('cli.runs.subject', { service, hash: shortHash(specHash), environment }),
    ...(versions.length > 0 ? [versions.join(' ')] : []),
  ];
}

function noticeLines(terminal: Terminal, { notices }: DecisionView): string[] {
  return notices.map(({ message }) => terminal.text('cli.gate.warning', { message }));
}
