import { Name, NumberCursor, ProposalDecision } from '#contracts';
import { describeOrigin, excerpt, saidIn } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { PageSize, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({
  testSet: Name,
  decision: ProposalDecision.default('waiting'),
  limit: PageSize,
  cursor: NumberCursor.optional(),
});

export default async function listCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet, decision, limit, cursor } = options;
  const server = await Server.connect(terminal, options);
  const value = await server.read('GET /test-sets/:testSet/proposals', { testSet, decision, limit, cursor });
  const lines = value.items.flatMap(({ id, needsEdit, case: { steps, origin } }) =>
    [
      `${id}   ${excerpt(saidIn(steps[0] ?? {}))}`,
      ...steps.flatMap(({ expected: { reference } }) => (reference ? `  ${excerpt(reference)}` : [])),
      ...(origin ? [`  ${describeOrigin((...words) => terminal.text(...words), origin)}`] : []),
      ...(needsEdit ? [`  ${terminal.text('proposals.needs-edit')}`] : []),
    ].map(plainText),
  );
  lines.push(terminal.text('proposals.counts', value.counts));
  await printOutput(terminal, options, { value, lines, link: server.link(`test-sets/${testSet}/proposals`) });
  const more = `proposals list --test-set ${testSet} --decision ${decision} --cursor ${value.nextCursor}`;
  if (value.nextCursor) terminal.advise(server.advice('proposals.more', more));
  return EXIT.passed;
}
