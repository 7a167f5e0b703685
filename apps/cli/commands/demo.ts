import open from 'open';
import { Runs } from '#platform';
import { Demo } from '#server';
import { DEFAULTS } from '../defaults.ts';
import { EXIT } from '../exit-codes.ts';
import { follow } from '../local/follow.ts';
import { summaryLines } from '../report/summary.ts';
import { stopRequested } from '../terminal/signals.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { readConfig } from './config-option.ts';
import { CommonOptions, Port, readOptions, Text } from './options.ts';

const Options = CommonOptions.extend({ port: Port, data: Text.default(DEFAULTS.demoData) });

export default async function demoCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const settings = (await readConfig(terminal, options)).forJudging();
  await terminal.print([terminal.text('cli.demo.intro')]);
  const demo = await Demo.start({ ...settings, language: terminal.language }, options.data, options.port);
  const stop = stopRequested();
  try {
    if (demo.isJudgeSimulated) await terminal.print([terminal.text('cli.demo.simulated')]);
    for (const version of ['basic', 'improved'] as const) {
      await terminal.print(['', terminal.styled('bold', terminal.text(`cli.demo.version.${version}`))]);
      const { id } = await demo.run(version);
      const run = await follow(terminal, demo.server.get(Runs), demo.caller, id, stop);
      await terminal.print(summaryLines(terminal, { ...run, metricGroups: [] }));
      if (run.state === 'cancelled') return EXIT.cancelled;
      await (version === 'basic' ? demo.publishIfFirst(run) : demo.addLabels(run));
    }

    const { url } = demo.server;
    await terminal.print([
      '',
      terminal.styled('bold', terminal.text('cli.serve.listening', { url })),
      terminal.text('cli.demo.variants'),
      terminal.text('cli.demo.try'),
    ]);
    // Where there is no browser, the address above is enough.
    if (process.stdout.isTTY) await open(url).catch(() => {});
    await stop;
    return EXIT.passed;
  } finally {
    await demo.close();
  }
}
