import { setTimeout } from 'node:timers/promises';
import { type AlarmView, Name, type Page, type WatchView } from '#contracts';
import { itemsOf } from '#formats';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { alarmLines, watchLines } from '../../report/watch.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Flag, readOptions } from '../options.ts';

const POLL_MS = 500;

const Options = RemoteOptions.extend({ service: Name, testNow: Flag });

/** A service that nothing watches has no alarms, and that must not read as a pass. */
export default async function watchCheckCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { service, testNow } = options;
  const server = await Server.connect(terminal, options, { wait: testNow });
  if (testNow) await server.change('POST /services/:service/watch/tests', { service, ifUncertain: SAFE_TO_REPEAT });
  let watch = await server.read('GET /services/:service/watch', { service });
  for (; testNow && watch.isTesting; watch = await server.read('GET /services/:service/watch', { service }))
    await setTimeout(POLL_MS);

  const alarms: AlarmView[] = [];
  const read = (cursor?: string): Promise<Page<AlarmView>> =>
    server.read('GET /services/:service/alarms', { service, needsAttention: true, cursor });
  for await (const alarm of itemsOf(read)) alarms.push(alarm);
  const lines = [
    ...watchLines(terminal, watch),
    ...(hasResults(watch) ? [] : [terminal.text('cli.watch.no-results')]),
    terminal.text('cli.watch.alarms', { n: alarms.length }),
    ...alarms.flatMap((alarm) => alarmLines(terminal, alarm)),
  ];
  await printOutput(terminal, options, {
    value: { watch, alarms },
    lines,
    link: server.link(`services/${service}/watch`),
  });
  if (alarms.length > 0) return EXIT.failed;
  return hasResults(watch) ? EXIT.passed : EXIT.inconclusive;
}

/** Each part that is set up must have seen something. */
function hasResults({ schedule, obstacles, lastTestsAt, live, lastAnswerAt }: WatchView): boolean {
  const parts = [...(schedule ? [lastTestsAt && obstacles.length === 0] : []), ...(live?.share ? [lastAnswerAt] : [])];
  return parts.length > 0 && parts.every(Boolean);
}
