import { Name, type NewWatch } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { readFields } from '../../remote/files.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { watchLines } from '../../report/watch.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ service: Name });

export default async function watchPushCommand(
  terminal: Terminal,
  given: unknown,
  [path = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { service } = options;
  const body = await readFields<NewWatch>(path);
  const server = await Server.connect(terminal, options);
  const watch = await server.change('PUT /services/:service/watch', { service, body, ifUncertain: SAFE_TO_REPEAT });
  const link = server.link(`services/${service}/watch`);
  await printOutput(terminal, options, { value: watch, lines: watchLines(terminal, watch), link });
  return EXIT.passed;
}
