import { z } from 'zod';
import { Branch, Label, Name, type NewEvaluation, SpecHash } from '#contracts';
import { Failure } from '../../failure.ts';
import { branchOf } from '../../remote/branch.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { judgeOf, PanelOption } from '../judge-option.ts';
import { Amount, Flag, readOptions } from '../options.ts';
import { startAndReport, StartOptions } from './starting.ts';

const Options = StartOptions.extend({
  service: Name,
  all: Flag,
  testSet: z.array(Name).optional(),
  case: z.array(Label).optional(),
  specHash: SpecHash.optional(),
  branch: Branch.optional(),
  repetitions: Amount.optional(),
  environment: Name.optional(),
  onlyChanged: Flag,
  stopEarly: Flag,
  judge: z.union([z.boolean(), Label]).optional(),
  panel: PanelOption,
});

export default async function startCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { service, all, testSet: names, case: cases } = options;
  if (all && names) throw new Failure({ code: 'cli.usage.all-or-some' });
  if (cases && names?.length !== 1) throw new Failure({ code: 'cli.usage.cases-of-one' });

  const { specHash, repetitions, concurrency, environment, stopEarly, judge, panel, idempotencyKey } = options;
  const testSets = names?.map((testSet) => ({ testSet, cases }));
  const body: NewEvaluation = {
    testSets,
    specHash,
    branch: branchOf(options),
    repetitions,
    concurrency,
    environment,
    stopEarly,
    onlyChanged: options.onlyChanged || undefined,
    judge: judgeOf({ judge, panel }),
    maxCost: options.maxCost,
    idempotencyKey,
  };
  return startAndReport(terminal, options, {
    estimate: (server) => server.ask('POST /services/:service/estimates', { service }, body),
    start: (server, ifUncertain) =>
      server.change('POST /services/:service/evaluations', { service, body, ifUncertain }),
    findOut: `runs list --service ${service}`,
  });
}
