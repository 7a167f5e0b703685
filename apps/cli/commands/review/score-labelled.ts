import { StartedCalibration } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

export default async function scoreLabelledCommand(
  terminal: Terminal,
  given: unknown,
  [judge]: string[],
): Promise<number> {
  const options = readOptions(RemoteOptions, given);
  const server = await Server.connect(terminal, options);
  const started = await server.change('calibration-runs', StartedCalibration, {
    body: { judge },
    ifUncertain: SAFE_TO_REPEAT,
  });
  const { runs, passedOver } = started;
  const lines = [
    ...(runs.length > 0 ? [terminal.text('review.started', { count: runs.length }), ...runs] : []),
    ...passedOver.flatMap(({ service, reasons }) => [
      terminal.text('review.passed-over', { service }),
      ...reasons.map(({ message }) => `- ${plainText(message)}`),
    ]),
  ];
  await printOutput(terminal, options, {
    value: started,
    lines: lines.length > 0 ? lines : [terminal.text('review.nothing-to-score')],
    link: server.link('judges'),
  });
  return runs.length === 0 && passedOver.length > 0 ? EXIT.error : EXIT.passed;
}
