import type { Rubric } from '#contracts';
import { describeDemand } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ examples: Flag });

export default async function listRubricsCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const server = await Server.connect(terminal, options);
  const list = await server.read(options.examples ? 'GET /rubric-examples' : 'GET /rubrics', {});
  const lines = list.items.flatMap((each) => ['', ...linesOf(terminal, each)]).slice(1);
  await printOutput(terminal, options, {
    value: list,
    lines: lines.length > 0 ? lines : [terminal.text('cli.rubrics.none')],
    link: server.link('rubrics'),
  });
  return EXIT.passed;
}

function linesOf(terminal: Terminal, each: Rubric & { rubric: string; version?: number }): string[] {
  const { rubric, version, criteria = [], levels = [] } = each;
  return [
    terminal.styled('bold', version ? terminal.text('cli.rubrics.named', { rubric, version }) : rubric),
    terminal.explain(describeDemand(each)),
    ...criteria.map((words) => `- ${plainText(words)}`),
    ...levels.map((words, index) => `${index + 1}. ${plainText(words)}`),
  ];
}
