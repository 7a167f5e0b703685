import type { DecisionView, RuleVerdict } from '#contracts';
import type { CheckOutcome, ReportCheck, ReportSection } from '#formats';
import type { MessageCode } from '#i18n';
import { versionComparedWith } from '#rules';
import { plainText } from '../terminal/plain-text.ts';
import { shellWord } from '../terminal/shell-word.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { calibrationLines } from './calibration.ts';
import { shortHash } from './output.ts';
import type { Extent } from './report-files.ts';

const OUTCOMES: Record<RuleVerdict, CheckOutcome> = {
  pass: 'passed',
  fail: 'failed',
  inconclusive: 'error',
  'not-applicable': 'skipped',
};

const STYLES: Record<CheckOutcome, Style> = { passed: 'green', failed: 'red', error: 'yellow', skipped: 'dim' };

export function decisionLines(terminal: Terminal, decision: DecisionView, { isLocal = false } = {}): string[] {
  const [whole, ...rules] = checksOf(terminal, decision, isLocal);
  const label = ({ outcome, result }: ReportCheck): string => terminal.styled(STYLES[outcome], `${result}:`);
  return [
    `${terminal.styled('bold', label(whole))} ${plainText(decision.reason.message)}`,
    ...whole.details.slice(1).map((line) => `  ${line}`),
    ...subjectLines(terminal, decision),
    ...rules.flatMap((rule) => ['', `${label(rule)} ${rule.name}`, ...rule.details.map((line) => `  ${line}`)]),
    ...calibrationLines(terminal, decision.judges).flatMap((line) => ['', line]),
    ...noticeLines(terminal, decision).flatMap((line) => ['', terminal.styled('yellow', line)]),
  ];
}

/** A decision that has no `url` was made in this process. */
export function decisionSection(
  terminal: Terminal,
  decision: DecisionView,
  extent: Extent,
  url?: string,
): ReportSection {
  const checks = checksOf(terminal, decision, url === undefined);
  const counts = { passed: 0, failed: 0, error: 0, skipped: 0 };
  for (const { outcome } of checks) counts[outcome]++;
  const [whole, ...rules] = checks;
  const title = terminal.text('cli.report.gate', { service: decision.service });
  return {
    ...(extent === 'whole'
      ? { title, summary: [], checks }
      : { title: `${title}: ${whole.result}`, summary: whole.details, checks: rules }),
    link: url === undefined ? undefined : { text: terminal.text('cli.report.open'), url },
    columns: [terminal.text('cli.report.result'), terminal.text('cli.report.rule'), terminal.text('cli.report.why')],
    counts,
    notes: [
      ...subjectLines(terminal, decision),
      ...calibrationLines(terminal, decision.judges),
      ...noticeLines(terminal, decision),
    ],
  };
}

/** The verdict comes first, since a gate with no rule that applies does not pass either. */
function checksOf(terminal: Terminal, decision: DecisionView, isLocal: boolean): [ReportCheck, ...ReportCheck[]] {
  const { verdict, reason, rules, cannotTell = [] } = decision;
  const adviceLines = isLocal ? localAdvice : remoteAdvice;
  return [
    {
      name: terminal.text('cli.report.decision'),
      outcome: OUTCOMES[verdict],
      result: terminal.text(`gates.verdict.${verdict}`),
      details: [
        reason.message,
        ...cannotTell.map(({ testSet, cases }) =>
          terminal.text('gates.cannot-tell', { testSet, cases: cases.join(', ') }),
        ),
        ...adviceLines(terminal, decision, decision),
        ...(isLocal && rules.some(restsOnEarlierRuns) ? [terminal.text('cli.local-gate.earlier-runs')] : []),
      ],
    },
    ...rules.map(({ rule, description, verdict, reason, runs, stoppedRuns, ...advice }) => ({
      name: plainText(description),
      outcome: rule.advisory && verdict !== 'pass' ? ('skipped' as const) : OUTCOMES[verdict],
      result: terminal.text(`gates.verdict.${verdict}`),
      details: [
        plainText(reason.message),
        ...adviceLines(terminal, decision, advice, rule.testSet),
        ...(runs.length > 0 ? [terminal.text('cli.gate.runs', { ids: runs.join(', ') })] : []),
        ...(stoppedRuns.length > 0 ? [terminal.text('cli.gate.stopped-runs', { ids: stoppedRuns.join(', ') })] : []),
      ],
    })),
  ];
}

/** A job may well have built other code since those, under the same hash. */
function restsOnEarlierRuns({ rule, verdict, runs, stoppedRuns }: DecisionView['rules'][number]): boolean {
  return !rule.advisory && verdict !== 'pass' && runs.length + stoppedRuns.length > 1;
}

/** The remedy, and the command that carries it out where one does. */
function remoteAdvice(
  terminal: Terminal,
  { service, specHash, environment, judges, branch, testSets }: DecisionView,
  { remedy, remedyRun }: Pick<DecisionView, 'remedy' | 'remedyRun'>,
  testSet?: string,
): string[] {
  if (!remedy) return [];
  const onBranch = branch ? ` --branch ${shellWord(branch)}` : '';
  const at = branch ? ` --at ${testSets.find((each) => each.testSet === testSet)?.version}` : '';
  const run = `runs start --service ${service} --spec-hash ${specHash} --test-set ${testSet} --environment ${environment}${onBranch}`;
  const commands: Partial<Record<MessageCode, string>> = {
    'gates.remedy.run': run,
    'gates.remedy.confirm': run,
    'gates.remedy.run-again': run,
    'gates.remedy.wait': `runs wait ${remedyRun}`,
    'gates.remedy.fill-in': `runs retry ${remedyRun}`,
    'gates.remedy.judge': `runs judge-again ${remedyRun}`,
    'gates.remedy.same-judge': `runs judge-again ${remedyRun} --judge "${judges[0]?.model}"`,
    'gates.remedy.score-again': `runs score-again ${remedyRun}`,
    'gates.remedy.accept-cases': `gate accept ${testSet} --service ${service}${at} --reason "…"`,
    'gates.remedy.run-controls': `gate check --controls --service ${service} --spec-hash ${specHash}${onBranch}`,
  };
  const command = commands[remedy.code as MessageCode];
  return [plainText(remedy.message), ...(command ? [`etterprov ${command}`] : [])];
}

/** The commands that carry out a remedy need a server, and nothing can be run on an evidence file's version. */
function localAdvice(terminal: Terminal, _decision: DecisionView, { remedy }: Pick<DecisionView, 'remedy'>): string[] {
  const instead: Partial<Record<MessageCode, MessageCode>> = {
    'gates.remedy.accept-cases': 'cli.local-gate.accept',
    'gates.remedy.same-judge': 'cli.local-gate.same-judge',
    'gates.remedy.run-baseline': 'cli.local-gate.newer-baseline',
  };
  const code = instead[remedy?.code as MessageCode];
  return remedy ? [code ? terminal.text(code) : plainText(remedy.message)] : [];
}

function subjectLines(terminal: Terminal, decision: DecisionView): string[] {
  const { service, specHash, environment, gateVersion } = decision;
  const baselineVersion = versionComparedWith(decision);
  const versions = [
    ...(gateVersion === null ? [] : [terminal.text('cli.gate.version', { version: gateVersion })]),
    ...(baselineVersion === null ? [] : [terminal.text('cli.gate.baseline', { version: baselineVersion })]),
  ];
  return [
    terminal.text('cli.runs.subject', { service, hash: shortHash(specHash), environment }),
    ...(decision.branch ? [terminal.text('branches.decision', { branch: plainText(decision.branch) })] : []),
    ...(versions.length > 0 ? [versions.join(' ')] : []),
  ];
}

function noticeLines(terminal: Terminal, { notices }: DecisionView): string[] {
  return notices.map(({ message }) => terminal.text('cli.gate.warning', { message }));
}
