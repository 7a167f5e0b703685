import { Branch, Id, Name, RunState, type RunSummary, SpecHash } from '#contracts';
import { formatTime } from '#i18n';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { shortHash } from '../../report/output.ts';
import { printPage } from '../../report/table.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { PageSize, readOptions } from '../options.ts';

const COLUMNS = ['run', 'service', 'spec', 'test-set', 'state', 'started', 'passed'] as const;

const Options = RemoteOptions.extend({
  service: Name.optional(),
  testSet: Name.optional(),
  specHash: SpecHash.optional(),
  state: RunState.optional(),
  branch: Branch.optional(),
  limit: PageSize,
  cursor: Id.optional(),
});

export default async function listCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { service, testSet, specHash, state, branch, limit, cursor } = options;
  const server = await Server.connect(terminal, options);
  const page = await server.read('GET /eval-runs', { service, testSet, specHash, state, branch, limit, cursor });
  if (options.json) {
    await terminal.printJson(page);
  } else if (page.items.length === 0) {
    await terminal.print([terminal.text('cli.runs.none')]);
  } else {
    const heading = COLUMNS.map((name) => terminal.text(`cli.runs.column.${name}`));
    const rows = page.items.map((run) => row(terminal, run));
    await printPage(terminal, [heading, ...rows], COLUMNS.length - 1, page.nextCursor);
  }
  return EXIT.passed;
}

function row(terminal: Terminal, run: RunSummary): string[] {
  const { id, service, specHash, testSet, branch, state, createdAt, counts } = run;
  return [
    id,
    plainText(service),
    shortHash(specHash),
    plainText(branch ? `${testSet} (${branch})` : testSet),
    terminal.text(`runs.state.${state}`),
    formatTime(terminal.language, createdAt),
    terminal.text('cli.runs.share', counts),
  ];
}
