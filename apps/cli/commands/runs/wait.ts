import { Server } from '../../remote/server.ts';
import { findSubject } from '../../remote/subject.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readId, readOptions } from '../options.ts';
import { waitAndReport, WaitOptions } from './waiting.ts';

export default async function waitCommand(terminal: Terminal, given: unknown, [named]: string[]): Promise<number> {
  const [options, id] = [readOptions(WaitOptions, given), readId(named)];
  const server = await Server.connect(terminal, options, { wait: true, timeout: options.timeout });
  return waitAndReport(terminal, server, await findSubject(server, id), options);
}
