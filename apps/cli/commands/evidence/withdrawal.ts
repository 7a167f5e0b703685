import { Name } from '#contracts';
import { saveDownload } from '../../remote/save-download.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Amount, readOptions, Text } from '../options.ts';

const Options = RemoteOptions.extend({ service: Name, at: Amount, out: Text });

export default async function withdrawalCommand(terminal: Terminal, given: unknown): Promise<number> {
  const { service, at: version, ...options } = readOptions(Options, given);
  const server = await Server.connect(terminal, options);
  const route = 'GET /services/:service/versions/:version/withdrawal';
  return saveDownload(terminal, server, route, { service, version }, options);
}
