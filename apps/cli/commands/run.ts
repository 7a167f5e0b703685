import { basename } from 'node:path';
import { z } from 'zod';
import { Name, Permission, RunView, worthRetrying } from '#contracts';
import { secretsOf } from '#rules';
import { readUserFile } from '#server';
import { type AttemptReader, shownAttempts } from '../content/shown-attempts.ts';
import { DEFAULTS } from '../defaults.ts';
import { exitCodeOf } from '../exit-codes.ts';
import { follow } from '../local/follow.ts';
import { openPlatform, type PlatformServices } from '../local/platform.ts';
import { queueOf } from '../local/queue.ts';
import { actorOf, RunStarter } from '../local/run-starter.ts';
import { estimateLines, printEstimate } from '../report/estimate.ts';
import { printRun } from '../report/print-run.ts';
import { writeReports } from '../report/report-files.ts';
import { runSection } from '../report/run-report.ts';
import { stopRequested } from '../terminal/signals.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { testSetNameOf } from '../test-set-name.ts';
import { RunCapOption } from './max-cost.ts';
import { judgeOf, PanelOption } from './judge-option.ts';
import {
  Amount,
  CommonOptions,
  databaseOf,
  Flag,
  importOptions,
  readConfig,
  readOptions,
  ReportOptions,
  Text,
} from './options.ts';
import { readRubric } from './rubrics/rubric-file.ts';

/** A queue that stays empty, so that the worker resumes no unfinished run during an estimate. */
const EMPTY_QUEUE = 'estimates';

const Options = CommonOptions.extend({
  ...ReportOptions.shape,
  service: Text.optional(),
  environment: Name.optional(),
  repetitions: Amount.default(1),
  concurrency: Amount.optional(),
  tenant: Name.default(DEFAULTS.tenant),
  judge: z.boolean(),
  rubric: z.array(Text).default([]),
  panel: PanelOption,
  resume: Flag,
  overwrite: Flag,
  maxCost: RunCapOption,
  estimate: Flag,
  json: Flag,
  includeContent: Flag,
});

export default async function runCommand(terminal: Terminal, given: unknown, [path = '']: string[]): Promise<number> {
  const options = readOptions(Options, given);
  const database = databaseOf(options);
  const judge = judgeOf(options);
  const { settings, service, spec } = (await readConfig(terminal, options)).forRun(options);
  const file = {
    ...importOptions(given),
    filename: basename(path),
    overwrite: options.overwrite,
    bytes: await readUserFile(path, settings.limits.fileBytes),
  };
  const rubrics = await Promise.all(options.rubric.map(readRubric));

  const { tenant, repetitions, concurrency, maxCost, resume } = options;
  const { language } = terminal;
  const { environment = settings.environments[0] } = options;
  const request = { testSet: testSetNameOf(path), repetitions, concurrency, maxCost, judge, language, environment };
  const queue =
    'url' in database ? queueOf(settings, { tenant, service, spec, rubrics, ...request }, file.bytes) : undefined;
  const caller = { tenant, actor: actorOf(queue), permissions: Permission.options, language };

  const starterFor = (services: PlatformServices): RunStarter =>
    new RunStarter(services, caller, database, (message) => terminal.note([terminal.explain(message)]));

  if (options.estimate) {
    const platform = await openPlatform({ ...settings, database, queue: EMPTY_QUEUE }, async (services) => {
      const starter = starterFor(services);
      return starter.estimate(await starter.save(service, spec, file, rubrics, request), { resume });
    });
    await platform.close();
    return printEstimate(terminal, platform.prepared, options.json);
  }

  const platform = await openPlatform({ ...settings, database, queue }, async (services) => {
    const starter = starterFor(services);
    const wanted = await starter.save(service, spec, file, rubrics, request);
    // A failed estimate is ignored, since starting the run either mends the cause or reports it.
    const expected = options.json ? undefined : await starter.estimate(wanted, { resume }).catch(() => undefined);
    if (expected) terminal.note(estimateLines(terminal, expected));
    // Until here, Ctrl-C simply ends the process.
    const stop = stopRequested();
    return { stop, runs: services.runs, parities: services.parities, id: await starter.start(wanted, { resume }) };
  });
  try {
    const { runs, parities, id, stop } = platform.prepared;
    const run = await follow(terminal, runs, caller, id, stop);
    const secrets = Object.values(settings.connections).flatMap(secretsOf);
    const attempts = (includeContent: boolean): AttemptReader =>
      shownAttempts((query) => runs.attempts(caller, id, query), { includeContent, secrets });
    // The user's own terminal gets excerpts even without --include-content. A report is made to be passed on.
    await printRun(terminal, RunView.parse(run), attempts(true), options, () => parities.of(caller, id, { limit: 0 }));
    await writeReports(terminal, options, (extent) => [
      runSection(terminal, run, attempts(options.includeContent), extent),
    ]);
    if (!options.json && canResume(run)) await terminal.print(['', terminal.text('cli.summary.resumable')]);
    return exitCodeOf(run);
  } finally {
    await platform.close();
  }
}

function canResume({ state, counts, trouble, judged, provenance }: RunView): boolean {
  const lacksScores = judged && worthRetrying(counts, trouble) > counts.errored;
  return state !== 'completed' || (provenance.replaySafe && counts.errored > 0) || lacksScores;
}
