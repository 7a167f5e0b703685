import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { beyondReachLines } from '../../report/beyond-reach.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

export default async function searchCommand(
  terminal: Terminal,
  given: unknown,
  [text = '']: string[],
): Promise<number> {
  const options = readOptions(RemoteOptions, given);
  const server = await Server.connect(terminal, options);
  const found = await server.ask('POST /text-searches', {}, { text });
  const line = (place: string, { case: id, excerpt }: { case: string; excerpt: string }): string =>
    plainText(`- ${place}, ${id}: ${excerpt.replaceAll(/\s+/g, ' ')}`);
  const lines = [
    terminal.text('audit.search.cases', { count: found.cases.total }),
    ...found.cases.items.map((each) => line(each.testSet, each)),
    terminal.text('audit.search.answers', { count: found.answers.total }),
    ...found.answers.items.map((each) => line(each.run, each)),
    ...(found.material.total > 0 ? [terminal.text('proposals.search.found', { count: found.material.total })] : []),
    ...found.material.items.map((each) => line(each.testSet, { ...each, case: each.kind })),
    ...(found.liveAnswers.total > 0 ? [terminal.text('watch.search.found', { count: found.liveAnswers.total })] : []),
    ...found.liveAnswers.items.map((each) => line(each.service, { ...each, case: each.key })),
    ...(found.leavesOutLive ? [terminal.text('watch.search.leaves-out', { permission: 'view-live' })] : []),
    ...beyondReachLines(terminal, found),
  ];
  await printOutput(terminal, options, { value: found, lines });
  return EXIT.passed;
}
