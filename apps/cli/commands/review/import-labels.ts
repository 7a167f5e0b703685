import { basename } from 'node:path';
import { Label, Labeller, Name } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { readBytes } from '../../remote/files.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readId, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ madeBy: Labeller, source: Label, rubric: Name.optional() });

export default async function importLabelsCommand(
  terminal: Terminal,
  given: unknown,
  [run, path = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const id = readId(run);
  const body = await readBytes(path);
  const server = await Server.connect(terminal, options);
  const values = {
    run: id,
    filename: basename(path),
    madeBy: options.madeBy,
    source: options.source,
    rubric: options.rubric,
  };
  const saved = await server.change('POST /eval-runs/:run/labels', { ...values, body, ifUncertain: SAFE_TO_REPEAT });
  await printOutput(terminal, options, {
    value: saved,
    lines: [plainText(saved.summary.message)],
    link: server.link(`runs/${id}?view=review`),
  });
  return EXIT.passed;
}
