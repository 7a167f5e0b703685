import { Branch, Name, SpecHash } from '#contracts';
import { EXIT_BY_VERDICT } from '../../exit-codes.ts';
import { branchOf } from '../../remote/branch.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { decisionLines } from '../../report/decision.ts';
import { printOutput } from '../../report/output.ts';
import { writeGateReports } from '../../report/reports.ts';
import { runsOn } from '../../report/run-source.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, readOptions, ReportOptions } from '../options.ts';

const Options = RemoteOptions.extend({
  ...ReportOptions.shape,
  service: Name,
  specHash: SpecHash.optional(),
  branch: Branch.optional(),
  controls: Flag,
  includeContent: Flag,
});

export default async function gateCheckCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { service, specHash } = options;
  const branch = branchOf(options);
  const server = await Server.connect(terminal, options);
  const decision = await (options.controls
    ? server.change('POST /services/:service/gate/controls', {
        service,
        body: { specHash, branch },
        ifUncertain: SAFE_TO_REPEAT,
      })
    : server.read('GET /services/:service/gate/decision', { service, specHash, branch }));
  const link = server.link(`services/${service}`);
  await printOutput(terminal, options, { value: decision, lines: decisionLines(terminal, decision), link });
  await writeGateReports(terminal, options, runsOn(server, options), decision, () =>
    server.read('GET /services/:service/gate/regressions', { service, specHash: decision.specHash, branch }),
  );
  return EXIT_BY_VERDICT[decision.verdict];
}
