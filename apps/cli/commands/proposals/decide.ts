import { Name, ProposalDecision } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ testSet: Name, decision: ProposalDecision, all: Flag });

export default async function decideCommand(terminal: Terminal, given: unknown, ids: string[]): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet, decision, all } = options;
  if (all === ids.length > 0) throw new Failure({ code: 'proposals.ids-or-all' });
  const server = await Server.connect(terminal, options);
  const value = await server.change('POST /test-sets/:testSet/proposal-decisions', {
    testSet,
    body: { decision, proposals: all ? 'waiting' : ids },
    ifUncertain: SAFE_TO_REPEAT,
  });
  await printOutput(terminal, options, { value, lines: [terminal.text('proposals.counts', value)] });
  terminal.advise(server.advice('proposals.then-save', `proposals save --test-set ${testSet}`));
  return EXIT.passed;
}
