import { z } from 'zod';
import { type ComparisonView, type GateVerdict, NumberCursor } from '#contracts';
import { itemsOf } from '#formats';
import { redacted } from '#rules';
import { EXIT, EXIT_BY_VERDICT } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { comparisonLines } from '../../report/comparison.ts';
import { printOutput } from '../../report/output.ts';
import { regressedIn, regressionTable } from '../../report/regressions.ts';
import { writeReports } from '../../report/report-files.ts';
import { leadSection, runSections } from '../../report/reports.ts';
import { runsOn, type RunSource } from '../../report/run-source.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, PageSize, readId, readOptions } from '../options.ts';

const FailOn = z.enum(['regressed', 'worse']);

const Options = RemoteOptions.extend({
  baseline: z.string().optional(),
  failOn: FailOn.optional(),
  markdown: z.string().optional(),
  includeContent: Flag,
  limit: PageSize,
  cursor: NumberCursor.optional(),
});

export default async function compareCommand(
  terminal: Terminal,
  given: unknown,
  [run, other]: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { includeContent, limit, cursor } = options;
  if (other !== undefined && options.baseline !== undefined) throw new Failure({ code: 'cli.usage.two-baselines' });
  const named = other ?? options.baseline;
  const [id, baseline] = [readId(run), named === undefined ? undefined : readId(named)];

  const server = await Server.connect(terminal, options);
  const whole = await server.read('GET /eval-runs/:run/comparison', { run: id, baseline, limit, cursor });
  const cases = whole.cases.map(({ input, ...rest }) =>
    includeContent ? { ...rest, input: redacted(input, [server.connection.key]) } : rest,
  );
  const comparison = { ...whole, cases };
  const source = runsOn(server, options);
  const verdict = options.failOn && (await verdictOn(source, whole, options.failOn));
  const [tally = '', ...rest] = comparisonLines(terminal, comparison, Number(cursor ?? 0));
  const said = verdict ? [terminal.text(`cli.compare.verdict.${options.failOn ?? 'worse'}.${verdict}`)] : [];
  await printOutput(terminal, options, {
    value: comparison,
    lines: [...said, tally, ...rest],
    link: server.link(`runs/${id}/comparison?baseline=${comparison.baseline.run}`),
  });
  await writeReports(terminal, options, async () => {
    const regressed = await regressedIn(source, await source.run(id), whole.baseline.run);
    const [title = '', ...summary] = [...said, tally, ...whole.notices.map(({ message }) => message)];
    const lead = leadSection(title, summary, [await regressionTable(terminal, source, regressed)]);
    return [lead, ...(await runSections(terminal, source, [id]))];
  });
  return verdict ? EXIT_BY_VERDICT[verdict] : EXIT.passed;
}

/** No pass where a regression could hide: in missing results, in cases that were not run, or in cases that had another judge. */
async function verdictOn(
  source: RunSource,
  { counts, metrics: { pass }, baseline, candidate }: ComparisonView,
  failOn: z.infer<typeof FailOn>,
): Promise<GateVerdict> {
  if (failOn === 'regressed' ? counts.regressed > 0 : pass?.conclusion === 'worse') return 'fail';
  if (!pass?.n || counts.incomplete > 0 || !(await source.run(candidate.run)).wholeTestSet) return 'inconclusive';
  if (counts.notComparable === 0) return 'pass';
  const query = { baseline: baseline.run, change: 'notComparable', limit: 200 } as const;
  const others = itemsOf(async (cursor) => {
    const { cases, nextCursor } = await source.comparison(candidate.run, { ...query, cursor });
    return { items: cases, nextCursor };
  });
  for await (const { differences } of others)
    if (differences.some(({ code }) => code === 'judge')) return 'inconclusive';
  return 'pass';
}
