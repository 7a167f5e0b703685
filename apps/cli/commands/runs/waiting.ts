import { z } from 'zod';
import { EstimateView, isFinal, Label } from '#contracts';
import { formatDuration } from '#i18n';
import { EXIT, worstExitCodeOf } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { runsOf, type Subject } from '../../remote/subject.ts';
import { Wait } from '../../remote/wait.ts';
import { estimateLines, printEstimate } from '../../report/estimate.ts';
import { openingLines, printStatus } from '../../report/status.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { RunCapOption } from '../max-cost.ts';
import { Amount, Flag, ReportOptions } from '../options.ts';

/** Long enough for a server to restart. */
const PATIENCE_SECONDS = 120;
const WEEK_IN_SECONDS = 7 * 24 * 3600;

export const WaitOptions = RemoteOptions.extend({
  ...ReportOptions.shape,
  includeContent: Flag,
  timeout: Amount.pipe(z.number().max(WEEK_IN_SECONDS)).optional(),
  retry: z.boolean(),
});
type WaitOptions = z.infer<typeof WaitOptions>;

export const StartOptions = WaitOptions.extend({
  concurrency: Amount.optional(),
  idempotencyKey: Label.optional(),
  maxCost: RunCapOption,
  estimate: Flag,
  wait: Flag,
});
type StartOptions = z.infer<typeof StartOptions>;

export function connectToWait(terminal: Terminal, options: WaitOptions): Promise<Server> {
  return Server.connect(terminal, options, 1000 * Math.min(PATIENCE_SECONDS, options.timeout ?? Infinity));
}

/** Estimates something, starts it, and waits for it if asked to. `path` is that of its service or run. */
export async function startAndReport(
  terminal: Terminal,
  options: StartOptions,
  { path, body }: { path: string; body: object },
  start: (server: Server) => Promise<Subject>,
): Promise<number> {
  const { wait, timeout, junit, markdown, includeContent } = options;
  // Someone who expects a result must not take the 0 of a start for a pass.
  if (!wait && (timeout || junit || markdown || includeContent)) throw new Failure({ code: 'cli.usage.needs-wait' });
  if (wait && options.estimate) throw new Failure({ code: 'spending.estimate-only' });
  const server = await (wait ? connectToWait(terminal, options) : Server.connect(terminal, options));
  const estimate = (): Promise<EstimateView> =>
    server.change(`${path}/estimates`, EstimateView, { body, ifUncertain: SAFE_TO_REPEAT });
  if (options.estimate) return printEstimate(terminal, await estimate(), options.json);
  // A key without view-usage gets none, and any other trouble is the start's to report.
  const expected = options.json ? undefined : await estimate().catch(() => undefined);
  if (expected) terminal.note(estimateLines(terminal, expected));
  const subject = await start(server);
  if (wait) return waitAndReport(terminal, server, subject, options);
  await printStatus(terminal, server, subject, options);
  terminal.advise(server.advice('cli.wait.how', `runs wait ${subject.id}`));
  return EXIT.passed;
}

export async function waitAndReport(
  terminal: Terminal,
  server: Server,
  subject: Subject,
  options: WaitOptions,
): Promise<number> {
  const wait = new Wait(terminal, server, subject);
  if (!isFinal(subject.state)) terminal.note(openingLines(terminal, server, subject));
  const ending = await wait.until(options);
  const { latest } = wait;
  // It is slow to load, and a start need not wait for it.
  const { printResults, writeSubjectReports } = await import('../../report/results.ts');
  await (ending === 'ended' ? printResults : printStatus)(terminal, server, latest, options);
  await writeSubjectReports(terminal, server, latest, options);
  if (ending === 'ended') return worstExitCodeOf(runsOf(latest));

  const duration = formatDuration(terminal.language, 1000 * (options.timeout ?? 0));
  terminal.note([terminal.text(`cli.wait.${ending}`, { duration })]);
  terminal.advise(server.advice('cli.wait.go-on', `runs wait ${subject.id}`));
  // A retry is an evaluation of its own.
  const unfinished = runsOf(latest).find(({ state }) => !isFinal(state));
  const id = unfinished?.derived ? unfinished.id : subject.id;
  terminal.advise(server.advice('cli.wait.cancel', `runs cancel ${id}`));
  return ending === 'left' ? EXIT.cancelled : EXIT.error;
}
