import type { z } from 'zod';
import type { MatrixEstimate } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { estimateLines } from '../../report/estimate.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, Text } from '../options.ts';
import { type Followed, type Group, report } from './following.ts';

export const ConfirmOptions = RemoteOptions.extend({
  retryErrors: Flag,
  estimate: Flag,
  confirm: Text.optional(),
  yes: Flag,
  wait: Flag,
});

interface Start<Estimate> {
  estimateAt: string;
  startAt: string;
  body: object;
  schema: z.ZodType<Estimate>;
  notes: (estimate: Estimate) => string[];
}

/** Shows the estimate, and starts only what has been confirmed. */
export async function confirmAndStart<
  View extends Followed,
  Estimate extends Omit<MatrixEstimate, 'judge' | 'includesPublished'>,
>(
  terminal: Terminal,
  options: z.infer<typeof ConfirmOptions>,
  group: Group<View>,
  { estimateAt, startAt, body, schema, notes }: Start<Estimate>,
): Promise<number> {
  const server = await Server.connect(terminal, options, { wait: options.wait });
  const work = await server.change(estimateAt, schema, { body, ifUncertain: SAFE_TO_REPEAT });
  const { expected, newRuns, reusedRuns, attempts } = work;
  const refusals = expected?.refusals.map(({ message }) => message) ?? [];
  const lines = [
    terminal.text(newRuns > 0 ? 'matrix.work' : 'matrix.no-work', { newRuns, reusedRuns, attempts }),
    ...(expected && newRuns > 0 ? estimateLines(terminal, expected) : []),
    ...[...notes(work), ...refusals].map(plainText),
  ];
  const confirmation = options.confirm ?? (options.yes ? work.confirmation : undefined);
  if (options.estimate || !confirmation) {
    await printOutput(terminal, options, { value: work, lines });
    terminal.note([terminal.text('matrix.how-to-confirm', { confirmation: work.confirmation })]);
    // A pipeline that forgot to confirm must not read as a pass.
    return options.estimate && refusals.length === 0 ? EXIT.passed : EXIT.error;
  }

  terminal.note(lines);
  const started = await server.change(startAt, group.schema, {
    body: { ...body, confirmation },
    ifUncertain: server.advice('cli.remote.find-out', `${group.command} list`),
  });
  return report(terminal, server, options, group, started);
}
