import { Name, NumberCursor } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, PageSize, readOptions } from '../options.ts';
import { idOf } from './shown.ts';

const Options = RemoteOptions.extend({
  testSet: Name,
  uncovered: Flag,
  limit: PageSize,
  cursor: NumberCursor.optional(),
});

export default async function passagesCommand(
  terminal: Terminal,
  given: unknown,
  [name = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet, uncovered, limit, cursor } = options;
  const server = await Server.connect(terminal, options);
  const values = { testSet, document: await idOf(server, testSet, name), uncovered, limit, cursor };
  const value = await server.read('GET /test-sets/:testSet/documents/:document/passages', values);
  const lines = value.items.flatMap(({ number, page, text, cases, proposals }) => [
    page
      ? terminal.text('documents.passage-on-page', { number, page })
      : terminal.text('documents.passage', { number }),
    terminal.text('documents.quoted-by', { cases, proposals }),
    ...text.split(/\n+/).map((line) => `  ${plainText(line)}`),
  ]);
  await printOutput(terminal, options, { value, lines });
  if (value.nextCursor) terminal.advise({ code: 'documents.more', params: { cursor: value.nextCursor } });
  return EXIT.passed;
}
