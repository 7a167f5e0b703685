import { Name } from '#contracts';
import { saveDownload } from '../../remote/save-download.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions, Text } from '../options.ts';

const Options = RemoteOptions.extend({ service: Name, from: Text.optional(), to: Text.optional(), out: Text });

export default async function periodCommand(terminal: Terminal, given: unknown): Promise<number> {
  const { service, from, to, ...options } = readOptions(Options, given);
  const server = await Server.connect(terminal, options);
  return saveDownload(terminal, server, 'GET /services/:service/period-report', { service, from, to }, options);
}
