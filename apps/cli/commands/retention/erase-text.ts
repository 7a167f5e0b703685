import { AuditReason, parseField } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { beyondReachLines } from '../../report/beyond-reach.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

export default async function eraseTextCommand(
  terminal: Terminal,
  given: unknown,
  [text = '']: string[],
): Promise<number> {
  const options = readOptions(RemoteOptions, given);
  const body = { text, reason: parseField('--reason', AuditReason, options.reason) };
  const server = await Server.connect(terminal, options);
  const erased = await server.change('POST /text-erasures', { body, ifUncertain: SAFE_TO_REPEAT });
  const { cases, answers, material, liveAnswers } = erased;
  const lines = [
    terminal.text('audit.search.erased', { cases, answers }),
    ...(material > 0 ? [terminal.text('proposals.search.erased', { material })] : []),
    ...(liveAnswers ? [terminal.text('watch.search.erased', { n: liveAnswers })] : []),
    ...beyondReachLines(terminal, erased),
  ];
  await printOutput(terminal, options, { value: erased, lines });
  return EXIT.passed;
}
