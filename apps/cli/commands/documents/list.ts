import { Name } from '#contracts';
import { excerpt } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';
import { documentLines } from './shown.ts';

const Options = RemoteOptions.extend({ testSet: Name });

export default async function listCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet } = options;
  const server = await Server.connect(terminal, options);
  const list = await server.read('GET /test-sets/:testSet/documents', { testSet });
  // Locked cases are only counted, since a pipeline's log has other readers than its key.
  const flagged = list.flagged.filter(({ split }) => split === 'open');
  const lines = [
    ...(list.items.length === 0 ? [terminal.text('documents.none', { testSet })] : []),
    ...list.items.flatMap((each) => documentLines(terminal, each)),
    ...(flagged.length > 0 ? [terminal.text('documents.flagged.title')] : []),
    ...flagged.map(({ id, origin }) => plainText(`- ${id}: ${excerpt(origin?.document?.quote ?? '')}`)),
  ];
  const link = server.link(`test-sets/${testSet}/documents`);
  await printOutput(terminal, options, { value: { ...list, flagged }, lines, link });
  return EXIT.passed;
}
