import { NumberCursor, ParityQuery, type VariantPair } from '#contracts';
import { redacted } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { kindLines, pairLines } from '../../report/parity.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, PageSize, readId, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({
  ...ParityQuery.pick({ margin: true, variant: true }).shape,
  includeContent: Flag,
  limit: PageSize,
  cursor: NumberCursor.optional(),
});

export default async function parityCommand(terminal: Terminal, given: unknown, [named]: string[]): Promise<number> {
  const [options, run] = [readOptions(Options, given), readId(named)];
  const { margin, variant, includeContent, limit, cursor } = options;
  const server = await Server.connect(terminal, options);
  const whole = await server.read('GET /eval-runs/:run/parity', { run, margin, variant, limit, cursor });
  const shown = <Side extends VariantPair['original']>(side: Side): Side => ({
    ...side,
    input: includeContent ? redacted(side.input, [server.connection.key]) : undefined,
  });
  const value = { ...whole, items: whole.items.map((pair) => ({ ...shown(pair), original: shown(pair.original) })) };
  const pairs = value.items.flatMap((pair) => pairLines(terminal, pair));
  const lines = [
    terminal.styled('bold', terminal.text(value.kinds.length > 0 ? 'variants.run.title' : 'variants.run.none')),
    ...kindLines(terminal, value),
    ...(pairs.length > 0 ? ['', terminal.styled('bold', terminal.text('variants.run.pairs')), ...pairs] : []),
    ...(value.nextCursor ? [terminal.text('cli.runs.more', { cursor: value.nextCursor })] : []),
  ];
  await printOutput(terminal, options, { value, lines, link: server.link(`runs/${run}?view=parity`) });
  return EXIT.passed;
}
