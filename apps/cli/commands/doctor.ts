import type { z } from 'zod';
import type { Diagnosis, Reason } from '#contracts';
import { UNKNOWN } from '#i18n';
import { DEFAULTS } from '../defaults.ts';
import { EXIT } from '../exit-codes.ts';
import { Failure } from '../failure.ts';
import { SAFE_TO_REPEAT } from '../remote/connection.ts';
import { RemoteOptions, Server } from '../remote/server.ts';
import { printOutput } from '../report/output.ts';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { readConfig } from './config-option.ts';
import { readOptions, Text } from './options.ts';

const Options = RemoteOptions.extend({ config: Text.optional() });
type Options = z.infer<typeof Options>;

export default async function doctorCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  if (options.url && options.config) throw new Failure({ code: 'cli.doctor.both' });
  const hasServer = options.url ?? (!options.config && process.env.ETTERPROV_URL);
  const diagnosis = await (hasServer ? ofServer : ofConfig)(terminal, options);
  await printOutput(terminal, options, { value: diagnosis, lines: diagnosisLines(terminal, diagnosis) });
  return diagnosis.ok ? EXIT.passed : EXIT.failed;
}

async function ofServer(terminal: Terminal, options: Options): Promise<Diagnosis> {
  const server = await Server.connect(terminal, options);
  const { connection, tenant } = server;
  if (!options.json) {
    const { actor, permissions } = await server.read('GET /session', { tenant });
    await terminal.print([
      terminal.text('cli.doctor.session', { url: connection.url, actor, tenant }),
      terminal.text('cli.doctor.permissions', { permissions: permissions.join(', ') }),
    ]);
  }
  return server.change('POST /diagnoses', { ifUncertain: SAFE_TO_REPEAT });
}

async function ofConfig(terminal: Terminal, options: Options): Promise<Diagnosis> {
  const file = await readConfig(terminal, options);
  const config = file.forDiagnosis();
  if (!options.json) await terminal.print([terminal.text('cli.doctor.local', { path: file.path })]);
  // Loaded only here, so that asking a server does not wait for Nest.
  const { diagnose } = await import('../local/diagnose.ts');
  return diagnose(config, options.tenant ?? DEFAULTS.tenant, terminal.language);
}

function diagnosisLines(terminal: Terminal, { ok, models, services }: Diagnosis): string[] {
  const finding = (name: string, problems: Reason[], ifNone: string): string[] =>
    problems.length === 0
      ? [`  ${terminal.styled('green', terminal.text('cli.doctor.fine'))} ${plainText(name)}: ${ifNone}`]
      : [
          `  ${terminal.styled('red', terminal.text('cli.doctor.problem'))} ${plainText(name)}:`,
          ...problems.map(({ message }) => `    ${plainText(message)}`),
        ];
  const section = (name: 'models' | 'services', findings: string[][]): string[] => [
    '',
    terminal.styled('bold', terminal.text(`cli.doctor.${name}`)),
    ...(findings.length > 0 ? findings.flat() : [`  ${terminal.text('cli.doctor.none')}`]),
  ];
  return [
    ...section(
      'models',
      models.map(({ model, servedModel, simulated, judge, problems }) => {
        const answers = terminal.text(`cli.doctor.${simulated ? 'simulated' : 'answers'}`, {
          model: servedModel ?? model,
        });
        return finding(model, problems, judge ? terminal.text('cli.doctor.proven', { answers }) : answers);
      }),
    ),
    ...section(
      'services',
      services.map(({ service, judge, problems }) =>
        finding(service, problems, terminal.text('cli.doctor.judge', { judge: judge ?? UNKNOWN })),
      ),
    ),
    '',
    terminal.text(ok ? 'cli.doctor.ok' : 'cli.doctor.not-ok'),
  ];
}
