import { stripVTControlCharacters } from 'node:util';
import type { Counts, DecisionView, Regressions, RunSummary } from '#contracts';
import type { Report, ReportSection, ReportTable } from '#formats';
import type { ReportOptions } from '../commands/options.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { decisionSection } from './decision.ts';
import { groupRows, overallRows } from './metrics.ts';
import { kindNotes, kindRows } from './parity.ts';
import { regressedIn, regressionTable } from './regressions.ts';
import { writeReports } from './report-files.ts';
import { runSection } from './run-report.ts';
import type { RunSource } from './run-source.ts';
import { countsLine } from './summary.ts';

// In Markdown, each has its verdict first, then the cases that regressed, and then the runs.

export function writeRunReports(
  terminal: Terminal,
  options: ReportOptions,
  source: RunSource,
  { runs, counts }: { runs: RunSummary[]; counts: Counts },
  verdict: string[] = [],
): Promise<void> {
  return writeReports(terminal, options, async (extent) => {
    if (extent === 'whole')
      return runs.map((run) =>
        runSection(terminal, run, source.attempts(run.id), extent, source.link?.(`runs/${run.id}`)),
      );
    const tables: ReportTable[] = [];
    for (const run of runs.filter(({ state, confirms }) => state === 'completed' && !confirms)) {
      const found = await regressedIn(source, run).catch(unlessNoBaseline);
      if (found) tables.push(await regressionTable(terminal, source, found));
    }
    const ids = runs.map(({ id }) => id);
    return [
      leadSection(countsLine(terminal, counts, runs), verdict, tables),
      ...(await runSections(terminal, source, ids)),
    ];
  });
}

export function writeGateReports(
  terminal: Terminal,
  options: ReportOptions,
  source: RunSource,
  decision: DecisionView,
  readRegressions: () => Promise<Regressions>,
): Promise<void> {
  return writeReports(terminal, options, async (extent) => {
    const section = decisionSection(terminal, decision, extent, source.link?.(`services/${decision.service}`));
    if (extent === 'whole') return [section];
    const { items } = await readRegressions();
    const isCompared = decision.baselineVersion !== null;
    const tables: ReportTable[] = [];
    for (const found of isCompared ? items : []) tables.push(await regressionTable(terminal, source, found));
    // Where no run has completed, the one that stopped shows why.
    const stopped = decision.rules.flatMap(({ runs, stoppedRuns }) => (runs.length === 0 ? stoppedRuns.slice(-1) : []));
    const ids = [...new Set([...items.map(({ run }) => run), ...stopped])];
    return [{ ...section, tables }, ...(await runSections(terminal, source, ids))];
  });
}

export function leadSection(title: string, summary: string[], tables: ReportTable[]): ReportSection {
  return {
    title: stripVTControlCharacters(title),
    summary: summary.map(stripVTControlCharacters),
    tables,
    columns: ['', '', ''],
    counts: { passed: 0, failed: 0, error: 0, skipped: 0 },
    checks: [],
  };
}

/** Each with its metrics, its results by tag, any variants, and the first attempts that went wrong. */
export async function runSections(terminal: Terminal, source: RunSource, ids: string[]): Promise<Report> {
  const sections: Report = [];
  for (const id of ids) {
    const run = await source.run(id);
    const groups = groupRows(terminal, run);
    const parity = run.state === 'completed' ? await source.parity(id) : undefined;
    const variants = parity?.kinds.length ? [parity] : [];
    const tables = [overallRows(terminal, run), ...groups.tables, ...variants.map((each) => kindRows(terminal, each))];
    sections.push({
      ...runSection(terminal, run, source.attempts(id), 'brief', source.link?.(`runs/${id}`)),
      tables: tables.map((rows) => ({ rows })),
      notes: [
        ...(groups.leftOut > 0 ? [terminal.text('cli.metrics.more', { n: groups.leftOut })] : []),
        ...variants.flatMap((each) => kindNotes(terminal, each)).map(stripVTControlCharacters),
      ],
    });
  }
  return sections;
}

/** The module's error has its code, and a server's refusal has it in its problem. */
function unlessNoBaseline(error: { code?: string; problem?: { code?: string } }): undefined {
  if ((error.problem ?? error).code !== 'no-baseline') throw error;
  return undefined;
}
