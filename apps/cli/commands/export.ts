import { z } from 'zod';
import { AuditFilter, Id, Name, parseField } from '#contracts';
import { saveDownload } from '../remote/save-download.ts';
import { RemoteOptions, Server } from '../remote/server.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { Amount, readId, readOptions, Text } from './options.ts';

const Options = RemoteOptions.extend({
  subject: z.enum(['test-set', 'template', 'run', 'comparison', 'audit-log']),
  out: Text,
  at: Amount.optional(),
  baseline: Id.optional(),
});

export default async function exportCommand(terminal: Terminal, given: unknown, [name]: string[]): Promise<number> {
  const { subject, at = 'latest', baseline, ...options } = readOptions(Options, given);
  const path = {
    'test-set': () => `test-sets/${parseField('name', Name, name)}/versions/${at}/export`,
    template: () => 'templates/test-set',
    run: () => `eval-runs/${readId(name)}/export`,
    comparison: () => `eval-runs/${readId(name)}/comparison/export`,
    'audit-log': () => 'audit-log/export',
  }[subject]();
  const filter = subject === 'audit-log' ? readOptions(AuditFilter.strip(), given) : {};
  const server = await Server.connect(terminal, options);
  return saveDownload(terminal, server, path, { ...filter, baseline }, options);
}
