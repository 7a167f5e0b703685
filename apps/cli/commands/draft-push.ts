import { Branch, Name, type NewSpec } from '#contracts';
import { EXIT } from '../exit-codes.ts';
import { Failure, verbatim } from '../failure.ts';
import { branchOf } from '../remote/branch.ts';
import { SAFE_TO_REPEAT } from '../remote/connection.ts';
import { readFields } from '../remote/files.ts';
import { RemoteOptions, Server } from '../remote/server.ts';
import { portalLine } from '../report/output.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { Flag, readOptions } from './options.ts';

const Options = RemoteOptions.extend({ service: Name, keepDraft: Flag, branch: Branch.optional() });

export default async function draftPushCommand(
  terminal: Terminal,
  given: unknown,
  [path = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { service } = options;
  const keepDraft = options.keepDraft || branchOf(options) !== undefined;
  const change = { service, body: { spec: await readFields<NewSpec['spec']>(path) }, ifUncertain: SAFE_TO_REPEAT };
  const server = await Server.connect(terminal, options);
  const saved = await (keepDraft
    ? server.change('POST /services/:service/specs', change)
    : server.change('PUT /services/:service/draft', change));

  await (options.json ? terminal.printJson(saved) : terminal.write(`${saved.specHash}\n`));
  const problems = saved.problems.map(({ message }) => verbatim(message));
  if (problems.length > 0) throw new Failure({ code: 'cli.draft.cannot-run' }, problems);
  terminal.note([
    terminal.text(keepDraft ? 'cli.draft.spec-saved' : 'cli.draft.saved', { service }),
    portalLine(terminal, server.link(`services/${service}`)),
  ]);
  return EXIT.passed;
}
