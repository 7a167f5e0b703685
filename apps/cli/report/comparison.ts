import { CaseChange, type CaseComparison, type ComparisonView } from '#contracts';
import { formatCost, formatShare, UNKNOWN } from '#i18n';
import { evaluatorLabel } from '#rules';
import { plainText } from '../terminal/plain-text.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { shortHash } from './output.ts';
import { inputLine } from './steps.ts';

const STYLES: Record<CaseChange, Style> = {
  regressed: 'red',
  incomplete: 'yellow',
  notComparable: 'yellow',
  improved: 'green',
  unchanged: 'dim',
};

/** `skipped` is how many cases earlier pages held. Unchanged cases are only counted. */
export function comparisonLines(terminal: Terminal, comparison: ComparisonView, skipped: number): string[] {
  const { counts, metrics, cases, notices, caveat, nextCursor } = comparison;
  const changed = cases.filter(({ change }) => change !== 'unchanged');
  const allChanged = counts.regressed + counts.incomplete + counts.notComparable + counts.improved;
  const tally = CaseChange.options
    .filter((change) => counts[change] > 0)
    .map((change) =>
      terminal.styled(STYLES[change], terminal.text(`cli.compare.count.${change}`, { n: counts[change] })),
    );
  return [
    `${terminal.text('cli.compare.cases')} ${tally.join(', ')}`,
    sideLine(terminal, 'candidate', comparison),
    sideLine(terminal, 'baseline', comparison),
    ...notices.map(({ message }) => terminal.styled('yellow', plainText(message))),
    '',
    ...Object.entries(metrics).flatMap(([name, { baseline, candidate, n, message }]) => {
      const [from, to] = [formatShare(terminal.language, baseline), formatShare(terminal.language, candidate)];
      const label = terminal.styled('bold', terminal.explain(evaluatorLabel(name)));
      return [`${label}: ${terminal.text('cli.compare.metric', { from, to, n })}`, `  ${plainText(message)}`];
    }),
    '',
    ...timeAndCostLines(terminal, comparison),
    ...(changed.length > 0 ? ['', ...changed.flatMap((each) => caseLines(terminal, each))] : []),
    ...(nextCursor && skipped + changed.length < allChanged
      ? [terminal.text('cli.runs.more', { cursor: nextCursor })]
      : []),
    '',
    terminal.styled('dim', plainText(caveat.message)),
  ];
}

function sideLine(terminal: Terminal, side: 'candidate' | 'baseline', comparison: ComparisonView): string {
  const { run, specHash, version, withdrawn } = comparison[side];
  const name =
    version === null ? terminal.text('cli.compare.unpublished') : terminal.text('cli.compare.version', { version });
  const marked = withdrawn ? terminal.text('statements.withdrawn', { name }) : name;
  return terminal.text(`cli.compare.${side}`, { id: run, spec: `${shortHash(specHash)}, ${marked}` });
}

function timeAndCostLines(terminal: Terminal, { answerMs, cost }: ComparisonView): string[] {
  const { language } = terminal;
  const costOf = (side: 'baseline' | 'candidate'): string =>
    cost?.[side] ? formatCost(language, cost[side]) : UNKNOWN;
  return [
    terminal.text('cli.compare.time', { from: Math.round(answerMs.baseline), to: Math.round(answerMs.candidate) }),
    ...(cost?.baseline || cost?.candidate
      ? [terminal.text('cli.compare.cost', { from: costOf('baseline'), to: costOf('candidate') })]
      : []),
  ];
}

function caseLines(terminal: Terminal, comparison: CaseComparison): string[] {
  const { change, baseline, candidate, differences, input } = comparison;
  const share = (tally: CaseComparison['baseline']): string =>
    tally ? terminal.text('cli.runs.share', tally) : UNKNOWN;
  const label = terminal.styled(STYLES[change], `${terminal.text(`comparisons.change.${change}`)}:`);
  const passed = terminal.text('cli.compare.passed', { from: share(baseline), to: share(candidate) });
  return [
    `${label} ${terminal.styled('bold', plainText(comparison.case))}, ${passed}`,
    ...differences.map(({ message }) => `  ${plainText(message)}`),
    ...(input === undefined ? [] : [`  ${terminal.styled('dim', inputLine(terminal, input))}`]),
  ];
}
