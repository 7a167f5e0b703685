import { Role } from '#contracts';
import { serve } from '#server';
import { DEFAULTS } from '../defaults.ts';
import { EXIT } from '../exit-codes.ts';
import { stopRequested } from '../terminal/signals.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { databaseOf } from './database-option.ts';
import { readConfig } from './config-option.ts';
import { CommonOptions, Port, readOptions, Text } from './options.ts';

const Options = CommonOptions.extend({ port: Port, host: Text.default(DEFAULTS.host), role: Role.optional() });

const EXAMPLE_KEY = [
  'apiKeys:',
  '  - name: ci',
  '    keyEnv: CI_KEY',
  `    tenant: ${DEFAULTS.tenant}`,
  '    permissions: [view, run, manage]',
];

export default async function serveCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const file = await readConfig(terminal, options);
  const { settings, ...others } = file.forServer();
  const role = options.role ?? settings.role;
  const server = await serve({
    settings: { ...settings, role, language: options.lang ?? settings.language },
    ...others,
    database: databaseOf(options),
    host: options.host,
    port: options.port,
  });
  const stop = stopRequested();
  if (others.apiKeys.length === 0 && !others.oidc && role !== 'worker')
    terminal.note([terminal.text('cli.serve.no-keys', { path: file.path }), ...EXAMPLE_KEY]);
  await terminal.print([
    role === 'worker'
      ? terminal.text('cli.serve.working', { url: `${server.url}/ready` })
      : terminal.text('cli.serve.listening', { url: server.url }),
  ]);

  await stop;
  await terminal.print([terminal.text('cli.serve.stopping')]);
  await server.close();
  return EXIT.passed;
}
