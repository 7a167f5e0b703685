import { type Metric, OTHER_CLASS, type RunSummary, type RunView, Split } from '#contracts';
import { formatInterval, formatNumber, formatShare, UNKNOWN } from '#i18n';
import { evaluatorLabel, mistakesIn } from '#rules';
import { plainText, shortened } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { tableLines } from './table.ts';

const MOST_GROUPS = 20;
const LABEL_LENGTH = 36;

type Group = RunView['metricGroups'][number];

/** Every metric, then the pass rate by tag, language and split where there are several. */
export function metricLines(terminal: Terminal, run: RunView): string[] {
  const overall = overallRows(terminal, run);
  if (overall.length === 0) return [];
  const { tables, leftOut } = groupRows(terminal, run);
  return [
    ...tableLines(terminal, [overall, ...tables]),
    ...(leftOut > 0 ? [terminal.text('cli.metrics.more', { n: leftOut })] : []),
  ];
}

/** A table each for tags, languages and splits, where those tell cases apart. Of many, it has the weakest. */
export function groupRows(terminal: Terminal, run: RunView): { tables: string[][][]; leftOut: number } {
  const tables: string[][][] = [];
  let leftOut = 0;
  for (const by of ['tag', 'language', 'split'] as const) {
    const groups = run.metricGroups.filter((group) => group.by === by);
    const isOfSome = by === 'tag' && groups.some(({ cases }) => cases * run.repetitions < run.counts.total);
    if (groups.length < 2 && !isOfSome) continue;
    const shown = groups.length > MOST_GROUPS ? groups.toSorted(weakestFirst).slice(0, MOST_GROUPS) : groups;
    leftOut += groups.length - shown.length;
    tables.push([
      heading(terminal, terminal.text(`cli.metrics.by.${by}`)),
      ...shown.flatMap((group) =>
        group.metrics.pass ? [row(terminal, labelOf(terminal, group), group.metrics.pass)] : [],
      ),
    ]);
  }
  return { tables, leftOut };
}

/** A whole confusion matrix is too wide for a terminal. */
export function mistakeLines(terminal: Terminal, { confusion = [] }: RunView): string[] {
  const nameOf = (name: string): string =>
    name === OTHER_CLASS ? terminal.text('runs.other-class') : shortened(name, LABEL_LENGTH);
  const rows = mistakesIn(confusion)
    .slice(0, MOST_GROUPS)
    .map(({ label, answered, attempts }) => [
      nameOf(label),
      nameOf(answered),
      formatNumber(terminal.language, attempts),
    ]);
  const titles = (['expected', 'answered', 'attempts'] as const).map((name) => terminal.text(`runs.classes.${name}`));
  return rows.length > 0 ? tableLines(terminal, [[titles, ...rows]], 2) : [];
}

/** A heading and a row for each metric, or nothing where there is none. */
export function overallRows(terminal: Terminal, { metrics }: RunSummary): string[][] {
  const rows = Object.entries(metrics).map(([name, metric]) =>
    row(terminal, terminal.explain(evaluatorLabel(name)), metric),
  );
  return rows.length > 0 ? [heading(terminal, terminal.text('cli.metrics.metric')), ...rows] : [];
}

function heading(terminal: Terminal, title: string): string[] {
  return [
    title,
    ...(['result', 'interval', 'n', 'missing'] as const).map((name) => terminal.text(`cli.metrics.${name}`)),
  ];
}

function row({ language }: Terminal, label: string, metric: Metric): string[] {
  return [
    shortened(label, LABEL_LENGTH),
    formatShare(language, metric.estimate),
    metric.estimate === null ? UNKNOWN : formatInterval(language, metric),
    formatNumber(language, metric.n),
    formatNumber(language, metric.missing),
  ];
}

function labelOf(terminal: Terminal, { by, value }: Group): string {
  return by === 'split' ? terminal.text(`cli.metrics.split.${Split.parse(value)}`) : plainText(value);
}

function weakestFirst(a: Group, b: Group): number {
  return (a.metrics.pass?.estimate ?? -1) - (b.metrics.pass?.estimate ?? -1);
}
