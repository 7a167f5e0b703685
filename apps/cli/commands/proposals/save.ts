import { Name } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ testSet: Name });

export default async function saveCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet } = options;
  const server = await Server.connect(terminal, options);
  const value = await server.change('POST /test-sets/:testSet/proposal-saves', {
    testSet,
    ifUncertain: SAFE_TO_REPEAT,
  });
  const line = value.version
    ? terminal.text('proposals.saved', { count: value.accepted, version: value.version.version })
    : terminal.text('proposals.nothing-saved');
  await printOutput(terminal, options, { value, lines: [line] });
  return EXIT.passed;
}
