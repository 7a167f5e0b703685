import { basename } from 'node:path';
import { z } from 'zod';
import { Name, Permission, type RunView, worthRetrying } from '#contracts';
import { secretsOf } from '#rules';
import { readUserFile } from '#server';
import { DEFAULTS } from '../defaults.ts';
import { Failure } from '../failure.ts';
import { follow } from '../local/follow.ts';
import { GateOptions, LocalGate } from '../local/local-gate.ts';
import { Outcome } from '../local/outcome.ts';
import { openPlatform, type PlatformServices } from '../local/platform.ts';
import { queueOf } from '../local/queue.ts';
import { addressOf, ReadyOptions, untilReady } from '../local/readiness.ts';
import { actorOf, RunStarter } from '../local/run-starter.ts';
import { estimateLines, printEstimate } from '../report/estimate.ts';
import { stopRequested } from '../terminal/signals.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { testSetNameOf } from '../test-set-name.ts';
import { readConfig } from './config-option.ts';
import { databaseOf } from './database-option.ts';
import { RunCapOption } from './max-cost.ts';
import { judgeOf, PanelOption } from './judge-option.ts';
import { Amount, CommonOptions, Flag, importOptions, readOptions, ReportOptions, Text } from './options.ts';
import { readRubric } from './rubrics/rubric-file.ts';

/** A queue that stays empty, so that the worker resumes no unfinished run during an estimate. */
const EMPTY_QUEUE = 'estimates';

const Options = CommonOptions.extend({
  ...ReportOptions.shape,
  ...GateOptions.shape,
  ...ReadyOptions.shape,
  service: Text.optional(),
  environment: Name.optional(),
  repetitions: Amount.default(1),
  concurrency: Amount.optional(),
  tenant: Name.default(DEFAULTS.tenant),
  judge: z.boolean(),
  rubric: z.array(Text).default([]),
  panel: PanelOption,
  resume: Flag,
  onlyChanged: Flag,
  overwrite: Flag,
  maxCost: RunCapOption,
  estimate: Flag,
  json: Flag,
  includeContent: Flag,
});

export default async function runCommand(terminal: Terminal, given: unknown, [path = '']: string[]): Promise<number> {
  const options = readOptions(Options, given);
  // The code that a job has just built need not show in the spec hash, so earlier answers say nothing of it.
  if ([options.onlyChanged, options.gate, options.resume].filter(Boolean).length > 1)
    throw new Failure({ code: 'reuse.refusal.in-command' });
  const database = databaseOf(options);
  const judge = judgeOf(options);
  const config = await readConfig(terminal, options);
  const gate = await LocalGate.read(options);
  options.environment ??= gate?.environment;
  const { settings, service, spec } = config.forRun(options);
  gate?.refuseIfNotFor(service, testSetNameOf(path));
  const file = {
    ...importOptions(given),
    filename: basename(path),
    overwrite: options.overwrite,
    bytes: await readUserFile(path, settings.limits.fileBytes),
  };
  const rubrics = await Promise.all(options.rubric.map(readRubric));

  const { tenant, repetitions, concurrency, maxCost, resume, onlyChanged } = options;
  const { language } = terminal;
  const { environment = settings.environments[0] } = options;
  const request = {
    testSet: testSetNameOf(path),
    repetitions,
    concurrency,
    maxCost,
    judge,
    language,
    environment,
    onlyChanged,
  };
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

  if (gate || options.readyUrl || options.readyTimeout)
    await untilReady(terminal, options, addressOf(settings, spec, environment));
  const platform = await openPlatform({ ...settings, database, queue }, async (services) => {
    const starter = starterFor(services);
    await gate?.refuseIfOthers(services, caller, service);
    const wanted = await starter.save(service, spec, file, rubrics, request);
    await gate?.save(services, caller, { service, ...request });
    // A failed estimate is ignored, since starting the run either mends the cause or reports it.
    const expected = options.json ? undefined : await starter.estimate(wanted, { resume }).catch(() => undefined);
    if (expected) terminal.note(estimateLines(terminal, expected));
    // Until here, Ctrl-C simply ends the process.
    const stop = stopRequested();
    return { stop, services, id: await starter.start(wanted, { resume }) };
  });
  try {
    const { services, id, stop } = platform.prepared;
    const run = await follow(terminal, services.runs, caller, id, stop);
    const secrets = Object.values(settings.connections).flatMap(secretsOf);
    const outcome = new Outcome(terminal, services, caller, { ...options, secrets });
    if (gate) return await outcome.ofGate(run);
    const exitCode = await outcome.ofRun(run);
    if (!options.json && canResume(run)) await terminal.print(['', terminal.text('cli.summary.resumable')]);
    return exitCode;
  } finally {
    await platform.close();
  }
}

function canResume({ state, counts, trouble, judged, provenance }: RunView): boolean {
  const lacksScores = judged && worthRetrying(counts, trouble) > counts.errored;
  return state !== 'completed' || (provenance.replaySafe && counts.errored > 0) || lacksScores;
}
