import type { EvaluationView, RunView } from '#contracts';
import type { ReportOptions } from '../commands/options.ts';
import type { Server } from '../remote/server.ts';
import { runsOf, type Subject } from '../remote/subject.ts';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { portalLine } from './output.ts';
import { type PrintOptions, printRun, writeJsonWith, writeRunJson } from './print-run.ts';
import { writeRunReports } from './reports.ts';
import { runsOn } from './run-source.ts';
import { linkTo, titleLine } from './status.ts';
import { countsLine } from './summary.ts';

export async function printResults(
  terminal: Terminal,
  server: Server,
  subject: Subject,
  options: PrintOptions,
): Promise<void> {
  if (!('runs' in subject)) await printRemoteRun(terminal, server, subject, options);
  else await (options.json ? printEvaluationJson : printEvaluation)(terminal, server, subject, options);

  const link = portalLine(terminal, linkTo(server, subject));
  if (options.json) return terminal.note([link]);
  const { failed, errored, unscored } = subject.counts;
  const hasMoreToTell = !options.includeContent && failed + errored + unscored > 0;
  await terminal.print(['', ...(hasMoreToTell ? [terminal.text('cli.cases.no-content')] : []), link]);
}

export function writeSubjectReports(
  terminal: Terminal,
  server: Server,
  subject: Subject,
  options: ReportOptions & { includeContent: boolean },
): Promise<void> {
  return writeRunReports(terminal, options, runsOn(server, options), { runs: runsOf(subject), counts: subject.counts });
}

async function printEvaluation(
  terminal: Terminal,
  server: Server,
  evaluation: EvaluationView,
  options: PrintOptions,
): Promise<void> {
  const isOneRun = evaluation.runs.length === 1;
  if (!isOneRun)
    await terminal.print([countsLine(terminal, evaluation.counts, evaluation.runs), titleLine(terminal, evaluation)]);
  for (const { id, testSet } of evaluation.runs) {
    if (!isOneRun) await terminal.print(['', terminal.styled('bold', `== ${plainText(testSet)} ==`)]);
    await printRemoteRun(terminal, server, await server.read('GET /eval-runs/:run', { run: id }), options);
  }
}

function printRemoteRun(terminal: Terminal, server: Server, run: RunView, options: PrintOptions): Promise<void> {
  return printRun(terminal, run, server.attempts(run.id, options), options, () =>
    server.read('GET /eval-runs/:run/parity', { run: run.id, limit: 0 }),
  );
}

async function printEvaluationJson(
  terminal: Terminal,
  server: Server,
  { runs, ...evaluation }: EvaluationView,
  options: PrintOptions,
): Promise<void> {
  await writeJsonWith(terminal, evaluation, 'runs', runs, (run) =>
    writeRunJson(terminal, run, server.attempts(run.id, options), options),
  );
  await terminal.write('\n');
}
