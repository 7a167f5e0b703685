import { Derivation, Label, type NewDerivedRun, RunView } from '#contracts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { judgeOf, PanelOption } from '../judge-option.ts';
import { readId, readOptions } from '../options.ts';
import { startAndReport, StartOptions } from './starting.ts';

const Options = StartOptions.extend({ mode: Derivation, judge: Label.optional(), panel: PanelOption });

export default async function deriveCommand(terminal: Terminal, given: unknown, [run]: string[]): Promise<number> {
  const options = readOptions(Options, given);
  const id = readId(run);
  const { mode, judge, panel, concurrency, maxCost, idempotencyKey } = options;
  const body: NewDerivedRun = { mode, judge: judgeOf({ judge, panel }), concurrency, maxCost, idempotencyKey };
  return startAndReport(terminal, options, { path: `eval-runs/${id}`, body }, (server) =>
    server.change(`eval-runs/${id}/derived-runs`, RunView, {
      body,
      ifUncertain: idempotencyKey ? SAFE_TO_REPEAT : server.advice('cli.remote.find-out', 'runs list'),
    }),
  );
}
