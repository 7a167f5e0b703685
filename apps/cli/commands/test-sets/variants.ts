import { z } from 'zod';
import {
  Label,
  Name,
  parseField,
  type ProposedVariants,
  RuleVariant,
  type TaskView,
  VariantKind,
  type VariantRequest,
} from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Amount, readOptions } from '../options.ts';
import { startTask, TaskOptions } from '../proposals/tasks.ts';

const Options = TaskOptions.extend({
  kind: z.array(VariantKind).default(RuleVariant.options),
  case: z.array(Label).optional(),
  tag: Label.optional(),
  seed: Amount.optional(),
});

export default async function variantsCommand(terminal: Terminal, given: unknown, [name]: string[]): Promise<number> {
  const options = readOptions(Options, { ...(given as object), testSet: parseField('name', Name, name) });
  const { testSet, kind: kinds, case: cases, tag, seed, model, maxCost } = options;
  const body: VariantRequest = { kinds, cases, tag, seed, model, maxCost };
  const server = await Server.connect(terminal, options, { wait: options.wait });
  const preview = await server.ask('POST /test-sets/:testSet/variant-previews', { testSet }, body);
  const plan = terminal.text('variants.make.plan', { originals: preview.originals, byRule: preview.byRule });
  const propose = (): Promise<ProposedVariants> =>
    server.change('POST /test-sets/:testSet/variants', { testSet, body, ifUncertain: SAFE_TO_REPEAT });

  if (preview.task) {
    terminal.note([plan]);
    return startTask(terminal, server, options, preview.task, async (): Promise<TaskView> => {
      const { task } = await propose();
      if (!task) throw new Failure({ code: 'variants.make.nothing' });
      return task;
    });
  }
  if (options.estimate) await printOutput(terminal, options, { value: preview, lines: [plan] });
  else {
    const value = await propose();
    const lines = [terminal.text('variants.proposed', { count: value.proposed })];
    await printOutput(terminal, options, { value, lines, link: server.link(`test-sets/${testSet}/proposals`) });
  }
  return EXIT.passed;
}
