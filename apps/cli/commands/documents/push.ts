import { basename } from 'node:path';
import { areDistinct, type DocumentView, Name } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { readBytes } from '../../remote/files.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';
import { documentLines } from './shown.ts';

const Options = RemoteOptions.extend({ testSet: Name });

/** A file that is refused does not keep the others out. */
export default async function pushCommand(terminal: Terminal, given: unknown, paths: string[]): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet } = options;
  const names = paths.map((path) => basename(path));
  if (!areDistinct(names)) throw new Failure({ code: 'documents.same-names' });
  const server = await Server.connect(terminal, options);
  const items: DocumentView[] = [];
  for (const path of paths) {
    try {
      const upload = { testSet, filename: basename(path), body: await readBytes(path), ifUncertain: SAFE_TO_REPEAT };
      items.push(await server.change('POST /test-sets/:testSet/documents', upload));
    } catch (error) {
      terminal.noteFailure(error, { code: 'documents.file-not-saved', params: { path } });
    }
  }
  const lines = items.flatMap((each) => documentLines(terminal, each));
  await printOutput(terminal, options, {
    value: { items },
    lines,
    link: server.link(`test-sets/${testSet}/documents`),
  });
  return items.length === paths.length ? EXIT.passed : EXIT.error;
}
