import { Name } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';
import { idOf } from './shown.ts';

const Options = RemoteOptions.extend({ testSet: Name });

export default async function removeCommand(
  terminal: Terminal,
  given: unknown,
  [name = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet } = options;
  const server = await Server.connect(terminal, options);
  const value = await server.change('DELETE /test-sets/:testSet/documents/:document', {
    testSet,
    document: await idOf(server, testSet, name),
    ifUncertain: server.advice('cli.remote.find-out', `documents list --test-set ${testSet}`),
  });
  await printOutput(terminal, options, { value, lines: [plainText(terminal.text('documents.removed', { name }))] });
  return EXIT.passed;
}
