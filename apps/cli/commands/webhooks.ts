import { formatNumber, formatTime, UNKNOWN } from '#i18n';
import { EXIT } from '../exit-codes.ts';
import { RemoteOptions, Server } from '../remote/server.ts';
import { printOutput } from '../report/output.ts';
import { tableLines } from '../report/table.ts';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { readOptions } from './options.ts';

export default async function webhooksCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(RemoteOptions, given);
  const { language } = terminal;
  const value = await (await Server.connect(terminal, options)).read('GET /webhooks', {});
  const heading = (['name', 'waiting', 'given-up', 'last'] as const).map((each) =>
    terminal.text(`webhooks.cli.${each}`),
  );
  const rows = value.items.map(({ name, waiting, givenUp, lastDeliveredAt }) => [
    plainText(name),
    formatNumber(language, waiting),
    formatNumber(language, givenUp),
    lastDeliveredAt ? formatTime(language, lastDeliveredAt) : UNKNOWN,
  ]);
  const failures = value.items.flatMap(({ name, failure }) =>
    failure
      ? terminal.styled('red', plainText(`${name}, ${formatTime(language, failure.at)}: ${failure.reason.message}`))
      : [],
  );
  const lines =
    rows.length > 0
      ? [...tableLines(terminal, [[heading, ...rows]]), ...failures]
      : [terminal.text('webhooks.cli.none')];
  await printOutput(terminal, options, { value, lines });
  return failures.length > 0 ? EXIT.failed : EXIT.passed;
}
