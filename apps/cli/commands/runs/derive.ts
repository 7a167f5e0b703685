import { Derivation, Label, type NewDerivedRun, RunView } from '#contracts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readId, readOptions } from '../options.ts';
import { startAndReport, StartOptions } from './waiting.ts';

const Options = StartOptions.extend({ mode: Derivation, judge: Label.optional() });

export default async function deriveCommand(terminal: Terminal, given: unknown, [run]: string[]): Promise<number> {
  const options = readOptions(Options, given);
  const id = readId(run);
  const { mode, judge, concurrency, maxCost, idempotencyKey } = options;
  const body: NewDerivedRun = { mode, judge, concurrency, maxCost, idempotencyKey };
  return startAndReport(terminal, options, { path: `eval-runs/${id}`, body }, (server) =>
    server.change(`eval-runs/${id}/derived-runs`, RunView, {
      body,
      ifUncertain: idempotencyKey
        ? { code: 'cli.remote.safe-to-repeat' }
        : server.advice('cli.remote.find-out', 'runs list'),
    }),
  );
}
