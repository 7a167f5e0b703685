import { basename } from 'node:path';
import { Branch, Name } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { branchOf } from '../../remote/branch.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { readBytes } from '../../remote/files.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { noteWarnings } from '../../report/preview.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { testSetNameOf } from '../../test-set-name.ts';
import { Flag, importOptions, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({
  name: Name.optional(),
  service: Name.optional(),
  overwrite: Flag,
  branch: Branch.optional(),
});

export default async function testSetsPushCommand(
  terminal: Terminal,
  given: unknown,
  [path = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const { name: testSet = testSetNameOf(path), service } = options;
  const branch = branchOf(options);
  const body = await readBytes(path);
  const server = await Server.connect(terminal, options);

  // A misspelt service is found before anything is saved.
  if (service) await server.read('GET /services/:service/test-sets', { service });
  const values = { testSet, ...importOptions(given), filename: basename(path), overwrite: options.overwrite };
  const saved = await server.change('POST /test-sets/:testSet/versions', {
    ...values,
    branch,
    body,
    ifUncertain: SAFE_TO_REPEAT,
  });
  if (service && !branch)
    await server.change('PUT /services/:service/test-sets/:testSet', { service, testSet, ifUncertain: SAFE_TO_REPEAT });

  noteWarnings(terminal, saved.warnings);
  const { version, cases, holdoutCases } = saved;
  const lines = [
    terminal.text('cli.test-sets.saved', { testSet, version, count: cases }),
    ...(holdoutCases > 0 ? [terminal.text('cli.test-sets.holdout', { n: holdoutCases })] : []),
    ...(saved.branch ? [terminal.text('branches.saved', { branch: saved.branch })] : []),
    ...(service && !branch ? [terminal.text('cli.test-sets.linked', { service })] : []),
  ];
  const link = server.link(`test-sets/${testSet}${saved.branch ? `?version=${version}` : ''}`);
  await printOutput(terminal, options, { value: saved, lines, link });
  return EXIT.passed;
}
