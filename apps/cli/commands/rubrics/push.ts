import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';
import { readRubric } from './rubric-file.ts';

export default async function pushRubricCommand(
  terminal: Terminal,
  given: unknown,
  [path = '']: string[],
): Promise<number> {
  const options = readOptions(RemoteOptions, given);
  const file = await readRubric(path);
  const server = await Server.connect(terminal, options);
  const saved = await server.change('PUT /rubrics/:rubric', { ...file, ifUncertain: SAFE_TO_REPEAT });
  const { rubric, version } = saved;
  await printOutput(terminal, options, {
    value: saved,
    lines: [terminal.text('cli.rubrics.saved', { rubric, version })],
    link: server.link(`rubrics/${rubric}`),
  });
  return EXIT.passed;
}
