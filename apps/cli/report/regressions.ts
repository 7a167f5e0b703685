import type { CaseComparison, Regressions } from '#contracts';
import type { ReportTable } from '#formats';
import { formatShare } from '#i18n';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { describeAttempt } from './attempt.ts';
import type { RunSource } from './run-source.ts';

const MOST_SHOWN = 20;

export type Regressed = Regressions['items'][number];

/** Against the published version, unless a baseline is named. */
export async function regressedIn(
  source: RunSource,
  { id, testSet }: { id: string; testSet: string },
  baseline?: string,
): Promise<Regressed> {
  const { counts, cases } = await source.comparison(id, { baseline, change: 'regressed', limit: MOST_SHOWN });
  const share = (tally: CaseComparison['baseline']): number => (tally ? tally.passed / tally.total : 0);
  return {
    testSet,
    run: id,
    compared: counts.regressed + counts.improved + counts.unchanged,
    regressed: counts.regressed,
    cases: cases.map((each) => ({ case: each.case, baseline: share(each.baseline), candidate: share(each.candidate) })),
  };
}

/** The cases that fell the most, each with why it now fails. */
export async function regressionTable(terminal: Terminal, source: RunSource, found: Regressed): Promise<ReportTable> {
  const { testSet, compared, regressed } = found;
  const cases = found.cases.slice(0, MOST_SHOWN);
  const run = cases.length > 0 && (await source.run(found.run));
  const rows: ReportTable['rows'] = [
    (['case', 'why', 'before', 'now'] as const).map((name) => terminal.text(`cli.report.${name}`)),
  ];
  for (const { case: id, baseline, candidate } of cases) {
    const [attempt] = (await source.attempts(found.run)({ case: id, outcome: 'failed', limit: 1 })).items;
    const { reasons = [] } = run && attempt ? describeAttempt(terminal, run, attempt, { all: false }) : {};
    const shares = [baseline, candidate].map((share) => formatShare(terminal.language, share));
    rows.push([plainText(id), reasons, ...shares]);
  }
  if (regressed > cases.length)
    rows.push([terminal.text('cli.report.more', { n: regressed - cases.length }), '', '', '']);
  const caption =
    compared === 0
      ? terminal.text('cli.report.none-compared', { testSet })
      : terminal.text('cli.report.regressed', { testSet, n: regressed, compared });
  return { caption, rows, texts: 2 };
}
