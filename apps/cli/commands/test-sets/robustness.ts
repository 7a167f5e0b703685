import { Name, parseField, RobustnessRequest } from '#contracts';
import { describeRule } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

const { languages, ...fields } = RobustnessRequest.shape;
const Options = RemoteOptions.extend({ ...fields, language: languages });

export default async function robustnessCommand(terminal: Terminal, given: unknown, [name]: string[]): Promise<number> {
  const options = readOptions(Options, given);
  const testSet = parseField('name', Name, name);
  const { service, secret, language } = options;
  const server = await Server.connect(terminal, options);
  const value = await server.change('POST /test-sets/:testSet/robustness', {
    testSet,
    body: { service, secret, languages: language },
    ifUncertain: SAFE_TO_REPEAT,
  });
  const lines = [
    terminal.text('variants.proposed', { count: value.proposed }),
    terminal.text('variants.robustness.limits'),
    '',
    terminal.text('variants.robustness.add-rules'),
    ...value.rules.map((rule) => `  ${describeRule(terminal.language, rule)}`),
  ];
  await printOutput(terminal, options, { value, lines, link: server.link(`test-sets/${testSet}/proposals`) });
  return EXIT.passed;
}
