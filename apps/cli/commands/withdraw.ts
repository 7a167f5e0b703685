import { AuditReason, Name, parseField } from '#contracts';
import { withdrawalSentence } from '#formats';
import { EXIT } from '../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../remote/connection.ts';
import { RemoteOptions, Server } from '../remote/server.ts';
import { printOutput } from '../report/output.ts';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { Amount, readOptions } from './options.ts';

const Options = RemoteOptions.extend({ service: Name, at: Amount });

export default async function withdrawCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { service, at: version } = options;
  const reason = parseField('--reason', AuditReason, options.reason);
  const server = await Server.connect(terminal, options);
  const value = await server.change('POST /services/:service/versions/:version/withdrawal', {
    service,
    version,
    body: { reason },
    ifUncertain: SAFE_TO_REPEAT,
  });
  const [inUse] = (await server.read('GET /services/:service/versions', { service, limit: 1 })).items;
  const lines = [
    terminal.styled('bold', terminal.text('statements.withdrawal.title', { service, version })),
    ...(value.withdrawal ? [plainText(withdrawalSentence(terminal.language, value.withdrawal))] : []),
    inUse ? terminal.text('statements.in-use', { version: inUse.version }) : terminal.text('statements.none-in-use'),
  ];
  await printOutput(terminal, options, { value, lines, link: server.link(`services/${service}/versions/${version}`) });
  return EXIT.passed;
}
