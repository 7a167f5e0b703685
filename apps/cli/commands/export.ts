import { randomUUID } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import { AuditFilter, Id, Name, parseField } from '#contracts';
import { EXIT } from '../exit-codes.ts';
import { Failure } from '../failure.ts';
import { RemoteOptions, Server } from '../remote/server.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { Amount, readId, readOptions, Text } from './options.ts';

const Options = RemoteOptions.extend({
  subject: z.enum(['test-set', 'template', 'run', 'comparison', 'audit-log']),
  out: Text,
  at: Amount.optional(),
  baseline: Id.optional(),
});

/** The file's ending names the format. It gets its name only once it is whole. */
export default async function exportCommand(terminal: Terminal, given: unknown, [name]: string[]): Promise<number> {
  const { subject, out, at = 'latest', baseline, ...options } = readOptions(Options, given);
  const path = {
    'test-set': () => `test-sets/${parseField('name', Name, name)}/versions/${at}/export`,
    template: () => 'templates/test-set',
    run: () => `eval-runs/${readId(name)}/export`,
    comparison: () => `eval-runs/${readId(name)}/comparison/export`,
    'audit-log': () => 'audit-log/export',
  }[subject]();
  const filter = subject === 'audit-log' ? readOptions(AuditFilter.strip(), given) : {};
  const server = await Server.connect(terminal, options);

  const unfinished = `${out}.${randomUUID()}.part`;
  const cannotWrite = ({ code = '' }: NodeJS.ErrnoException): never => {
    throw new Failure({ code: 'cli.export.cannot-write', params: { path: out, detail: code } });
  };
  const file = await open(unfinished, 'wx').catch(cannotWrite);
  try {
    await server.download(
      path,
      { format: extname(out).slice(1).toLowerCase(), ...filter, baseline },
      file.createWriteStream(),
    );
    await rename(unfinished, out).catch(cannotWrite);
  } finally {
    await file.close();
    await rm(unfinished, { force: true });
  }
  await (options.json
    ? terminal.printJson({ file: out })
    : terminal.print([terminal.text('cli.export.written', { path: out })]));
  return EXIT.passed;
}
