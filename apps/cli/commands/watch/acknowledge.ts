import { AuditReason, Id, Name, parseField } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { alarmLines } from '../../report/watch.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ service: Name });

export default async function acknowledgeCommand(
  terminal: Terminal,
  given: unknown,
  [id = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { service } = options;
  const [alarm, reason] = [parseField('alarm', Id, id), parseField('--reason', AuditReason, options.reason)];
  const server = await Server.connect(terminal, options);
  const value = await server.change('POST /services/:service/alarms/:alarm/acknowledgement', {
    service,
    alarm,
    body: { reason },
    ifUncertain: server.advice('cli.remote.find-out', `watch check --service ${service}`),
  });
  await printOutput(terminal, options, {
    value,
    lines: alarmLines(terminal, value),
    link: server.link(`services/${service}/watch`),
  });
  return EXIT.passed;
}
